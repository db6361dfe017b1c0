import { now } from "~/platform/clock";
import { transact, type Tx } from "~/platform/db/client.server";
import { log } from "~/platform/log.server";
import { type Principal, SYSTEM } from "../access/principal";
import { inviteNewcomers } from "../accounts/newcomers.server";
import { DomainError } from "../basics/errors";
import { transactOnce } from "../submissions/once.server";
import { auditQuote } from "./audit.server";
import { draftBill, isBillable } from "./bill.server";
import { readLeadRow, winLead } from "./convert-lead.server";
import { answerOf, findQuote, readQuote, type WholeQuote } from "./find.server";
import { mailAnswerToAgency, mailConfirmation } from "./mails.server";
import { NO_LONGER_OPEN, STANDING_LABELS } from "./quote";

function assertOpen(quote: WholeQuote): void {
  const answer = answerOf(quote);
  if (answer !== "open") throw new DomainError(NO_LONGER_OPEN[answer]);
}

/** A lead becomes a client here, since an invoice needs one, and is invited to the portal. */
async function accept(
  tx: Tx,
  actor: Principal,
  { orderId, leadId }: WholeQuote,
  by: { acceptedBy: string; recordedBy?: string },
): Promise<WholeQuote> {
  // A former address may have a new holder. Two clients can be merged, but one cannot be split.
  if (leadId) await winLead(tx, actor, await readLeadRow(tx, leadId), { ignoresFormer: true });
  await tx.quote.update({ where: { orderId }, data: { ...by, acceptedAt: now() } });
  const quote = await readQuote(tx, orderId);
  await mailConfirmation(tx, quote);
  await inviteNewcomers(tx, quote.order.clientId);
  const verb = by.recordedBy ? "Recorded the acceptance of" : "Accepted";
  await auditQuote(tx, actor, quote, { action: "quote.accepted", verb });
  return quote;
}

/** In a transaction of its own: an acceptance stands even if its lines no longer make an invoice. */
async function draftFirstBill(id: string): Promise<void> {
  try {
    await transact(async (tx) => {
      const quote = await readQuote(tx, id);
      if (!isBillable(quote) || quote.bills.length > 0) return;
      const { depositPercent: percent } = quote;
      await draftBill(tx, SYSTEM, quote, percent ? { percent } : null);
    });
  } catch (error) {
    log.warn({ err: error, quoteId: id }, "an accepted quote got no draft invoice");
  }
}

/** For the holder of its link, whom the caller has checked. */
export async function acceptQuote(actor: Principal, id: string, name: string): Promise<void> {
  await transactOnce(actor, async (tx) => {
    const quote = await readQuote(tx, id);
    assertOpen(quote);
    await mailAnswerToAgency(tx, await accept(tx, actor, quote, { acceptedBy: name }));
    return undefined;
  });
  await draftFirstBill(id);
}

/** Likewise. */
export function declineQuote(
  actor: Principal,
  id: string,
  reason: string | null,
): Promise<undefined> {
  return transactOnce(actor, async (tx) => {
    assertOpen(await readQuote(tx, id));
    const data = { declinedAt: now(), declineReason: reason };
    await tx.quote.update({ where: { orderId: id }, data });
    const quote = await readQuote(tx, id);
    await mailAnswerToAgency(tx, quote);
    await auditQuote(tx, actor, quote, { action: "quote.declined", verb: "Declined" });
    return undefined;
  });
}

/** For a yes that came by phone or on paper. Staff may honour a quote that has expired. */
export async function recordAcceptance(change: {
  actor: Principal;
  id: string;
  name: string;
}): Promise<void> {
  const { actor, id, name } = change;
  await transactOnce(actor, async (tx) => {
    const quote = await findQuote(tx, actor, id);
    const answer = quote.sentAt ? answerOf(quote) : "draft";
    if (answer !== "open" && answer !== "expired") {
      throw new DomainError(
        `Nothing was recorded, since this quote's status is "${STANDING_LABELS[answer]}".`,
      );
    }
    await accept(tx, actor, quote, { acceptedBy: name, recordedBy: actor.label });
    return undefined;
  });
  await draftFirstBill(id);
}
