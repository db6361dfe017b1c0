import { type IntroCall, Prisma, transact, type Tx } from "~/platform/db/client.server";
import { VISITOR } from "../access/principal";
import { DomainError } from "../basics/errors";
import { holdingRequests } from "../calendars/free-time.server";
import { createLead } from "../leads/receive.server";
import { remindersPassed } from "../sessions/reminders.server";
import { callOff } from "./change.server";
import { assertOffered, callReplacedBy, requireCallOfLink } from "./find.server";
import { announce } from "./news.server";
import type { RequestDetails } from "./request.server";
import { findPlace, freeHost, offerToVisitor } from "./times.server";

async function isHeld(reader: Tx, { id }: IntroCall): Promise<boolean> {
  return (await reader.introCall.count({ where: { id, ...holdingRequests() } })) > 0;
}

/** Whether a request could be confirmed now, for the time that it asked for. */
export async function isStillFree(reader: Tx, request: IntroCall): Promise<boolean> {
  const wish = { ...request, waivesNotice: await isHeld(reader, request) };
  return (await freeHost(reader, await offerToVisitor(reader, request), wish)) !== undefined;
}

/** Somebody who books again while their lead is open stays one lead, with both topics. */
async function leadFor(tx: Tx, request: IntroCall): Promise<string> {
  const { mailbox, email } = request;
  const details = request.request as RequestDetails;
  const lead = await tx.lead.findFirst({
    where: { status: { in: ["new", "contacted"] }, calls: { some: { mailbox, email } } },
    orderBy: { createdAt: "desc" },
  });
  if (!lead) return (await createLead(tx, details, { isSpam: false })).id;
  if (!lead.message?.includes(details.message)) {
    const message = [lead.message, details.message].filter(Boolean).join("\n\n");
    await tx.lead.update({ where: { id: lead.id }, data: { message } });
  }
  return lead.id;
}

function assertBookedFor(call: IntroCall, wanted: Date | undefined): void {
  if (call.status === "cancelled") throw new DomainError("This call has been cancelled.");
  if (!wanted || wanted.getTime() === call.startsAt.getTime()) return;
  throw new DomainError("This call has been confirmed for another time. You can move it here.");
}

/**
 * Books a request: for its own time if that is still free, held or not, or else for the one
 * given. Only now is there a lead. Confirming twice does nothing more.
 */
export function confirmIntroCall(
  token: string,
  choice: { startsAt?: Date; timeZone?: string } = {},
): Promise<IntroCall> {
  return transact(async (tx) => {
    const request = await requireCallOfLink(tx, token);
    const { startsAt = request.startsAt, timeZone } = choice;
    if (request.status !== "requested") {
      assertBookedFor(request, choice.startsAt);
      return request;
    }
    assertOffered();

    const replaced = await callReplacedBy(tx, request);
    if (replaced) await callOff(tx, VISITOR, replaced);
    // A time that was on offer when its hold began does not fall to the minimum notice meanwhile.
    const waivesNotice = !choice.startsAt && (await isHeld(tx, request));
    const offer = await offerToVisitor(tx, request);
    const place = await findPlace(tx, offer, { ...request, startsAt, waivesNotice });
    const call = await tx.introCall.update({
      where: { id: request.id },
      data: {
        ...place,
        ...remindersPassed(startsAt),
        timeZone,
        status: "booked",
        leadId: await leadFor(tx, request),
        request: Prisma.DbNull,
        heldUntil: null,
      },
    });
    await announce(tx, { actor: VISITOR, change: "booked", call });
    return call;
  });
}
