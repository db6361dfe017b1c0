import { type Account, DAY_SECONDS, newId, nowSeconds, recordEvent } from "./account";
import { ApiError, find } from "./errors";
import type { DisputeOutcome, StandInDispute } from "./objects";
import { chargeOf } from "./payments";

/** Whether the bank holds the disputed money, for now or for good. */
export function isWithheld(dispute: StandInDispute): boolean {
  return dispute.status === "needs_response" || dispute.status === "lost";
}

export function openDispute(
  account: Account,
  paymentIntentId: string,
  amount?: number,
): StandInDispute {
  const charge = chargeOf(account, paymentIntentId);
  if (!charge.paid) throw new ApiError("This payment has no successful charge to dispute.");
  const created = nowSeconds(account);
  const dispute: StandInDispute = {
    id: newId("dp"),
    object: "dispute",
    amount: amount ?? charge.amount,
    charge: charge.id,
    created,
    currency: charge.currency,
    evidence_details: { due_by: created + 14 * DAY_SECONDS },
    is_charge_refundable: false,
    livemode: false,
    metadata: {},
    payment_intent: paymentIntentId,
    reason: "general",
    status: "needs_response",
  };
  charge.disputed = true;
  account.disputes.set(dispute.id, dispute);
  recordEvent(account, "charge.dispute.created", dispute);
  recordEvent(account, "charge.dispute.funds_withdrawn", dispute);
  return dispute;
}

export function closeDispute(account: Account, id: string, status: DisputeOutcome): void {
  const dispute = find(account.disputes, "dispute", id);
  if (dispute.status !== "needs_response") throw new ApiError(`Dispute ${id} is already closed.`);
  dispute.status = status;
  dispute.is_charge_refundable = !isWithheld(dispute);
  recordEvent(account, "charge.dispute.updated", dispute);
  recordEvent(account, "charge.dispute.closed", dispute);
  if (!isWithheld(dispute)) recordEvent(account, "charge.dispute.funds_reinstated", dispute);
}
