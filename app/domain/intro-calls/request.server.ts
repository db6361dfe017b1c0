/** A stranger asks for a call. Nothing that they can do here is lasting until they confirm by mail. */
import { DAY_MS, fromNow, MINUTE_MS, now } from "~/platform/clock";
import type { IntroCall, Prisma, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { dateAt, spanOfDates } from "../basics/days";
import { DomainError } from "../basics/errors";
import { freeSlots, HOLD_MINUTES, holdingRequests } from "../calendars/free-time.server";
import { INTRO_CALL_CATEGORY } from "../leads/lead";
import { createLead, looksLikeSpam } from "../leads/receive.server";
import type { LeadSource } from "../leads/source";
import { settings } from "../settings/store.server";
import { transactOnce } from "../submissions/once.server";
import { assertOffered } from "./find.server";
import { mailRequestLink } from "./mails.server";
import type { CallRequest } from "./schemas";
import { findPlace, offerToVisitor } from "./times.server";

export const MOST_HOLDS = 5;
const MOST_REQUESTS_A_DAY = 3;

/** What becomes the lead. */
export type RequestDetails = Partial<LeadSource> &
  Pick<Prisma.LeadCreateManyInput, "firstName" | "lastName" | "email" | "phone"> & {
    serviceCategory: string;
    message: string;
  };

/** Most providers deliver `a.b+tag@` where they deliver `ab@`, so a count by address is no limit. */
function mailboxOf(email: string): string {
  const at = email.lastIndexOf("@");
  const name = email.slice(0, at).replace(/\+.*/, "").replaceAll(".", "");
  return name + email.slice(at);
}

async function assertNotFlooded(tx: Tx, mailbox: string): Promise<void> {
  const createdAt = { gt: fromNow(-DAY_MS), lte: now() };
  const waiting = await tx.introCall.count({ where: { mailbox, status: "requested", createdAt } });
  if (waiting < MOST_REQUESTS_A_DAY) return;
  throw new DomainError(
    `We have already sent ${MOST_REQUESTS_A_DAY} links to this address. Any of them lets you choose a time. If none arrived, check your spam folder or call us at ${settings().site.phone}.`,
    { code: "rate_limited", field: "email" },
  );
}

/**
 * Holds are few, and together never take a day's last free time. A request beyond that is not
 * refused, or a script could shut everybody out: it only holds nothing.
 */
async function mayKeepHold(tx: Tx, call: IntroCall): Promise<boolean> {
  const others = await tx.introCall.count({
    where: { ...holdingRequests(), id: { not: call.id } },
  });
  if (others === 0) return true;
  if (others >= MOST_HOLDS) return false;
  const day = dateAt(call.startsAt, call.timeZone);
  const left = await freeSlots(tx, {
    ...(await offerToVisitor(tx)),
    within: spanOfDates(day, day, call.timeZone),
    isAdmin: false,
  });
  return left.length > 0;
}

/** Mails the link that confirms the call. Returns until when its time is held, if it is. */
export async function requestIntroCall(
  actor: Principal,
  request: CallRequest & { timeZone: string; source?: LeadSource },
): Promise<string | null> {
  assertOffered();
  const { firstName, lastName, email, topic, startsAt, timeZone, source } = request;
  const details: RequestDetails = {
    ...{ firstName, lastName, email, phone: "" },
    ...source,
    serviceCategory: INTRO_CALL_CATEGORY,
    message: topic,
  };
  return transactOnce(actor, async (tx) => {
    const holdEnd = fromNow(HOLD_MINUTES * MINUTE_MS);
    if (looksLikeSpam(request)) {
      await createLead(tx, details, { isSpam: true });
      return holdEnd.toISOString();
    }

    const mailbox = mailboxOf(email);
    await assertNotFlooded(tx, mailbox);
    // Somebody who goes back and chooses again gives up their first choice.
    await tx.introCall.updateMany({ where: { mailbox }, data: { heldUntil: null } });
    const place = await findPlace(tx, await offerToVisitor(tx), { startsAt });
    const held = await tx.introCall.create({
      data: {
        ...place,
        ...{ email, mailbox, timeZone, heldUntil: holdEnd },
        status: "requested",
        request: details,
        createdAt: now(),
      },
    });
    const call = (await mayKeepHold(tx, held))
      ? held
      : await tx.introCall.update({ where: { id: held.id }, data: { heldUntil: null } });
    await mailRequestLink(tx, call);
    return call.heldUntil?.toISOString() ?? null;
  });
}
