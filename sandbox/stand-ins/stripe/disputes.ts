import { type Account, DAY_SECONDS, newId, nowSeconds, recordEvent } from "./account";
import { ApiError, find } from "./errors";
import { moveDisputedFunds } from "./fees";
import type { CaseType, DisputeOutcome, StandInDispute } from "./objects";
import { chargeOf } from "./payments";

/** Whether the bank holds the disputed money, for now or for good. */
export function isWithheld(dispute: StandInDispute): boolean {
  return dispute.balance_transactions.reduce((total, { amount }) => total + amount, 0) < 0;
}

export interface DisputeOptions {
  amount?: number;
  /** An inquiry takes no money yet. A block or a resolution arrives already prevented. */
  caseType?: CaseType;
}

const OPENING_STATUS: Record<CaseType, StandInDispute["status"]> = {
  chargeback: "needs_response",
  inquiry: "warning_needs_response",
  block: "prevented",
  resolution: "prevented",
};

function withdrawFunds(account: Account, dispute: StandInDispute): void {
  moveDisputedFunds(account, dispute, "withdrawn");
  dispute.is_charge_refundable = false;
  recordEvent(account, "charge.dispute.funds_withdrawn", dispute);
}

export function openDispute(
  account: Account,
  paymentIntentId: string,
  { amount, caseType = "chargeback" }: DisputeOptions = {},
): StandInDispute {
  const charge = chargeOf(account, paymentIntentId);
  if (!charge.paid) throw new ApiError("This payment has no successful charge to dispute.");
  const created = nowSeconds(account);
  const dispute: StandInDispute = {
    id: newId("dp"),
    object: "dispute",
    amount: amount ?? charge.amount,
    balance_transactions: [],
    charge: charge.id,
    created,
    currency: charge.currency,
    evidence_details: { due_by: created + 14 * DAY_SECONDS },
    is_charge_refundable: caseType !== "chargeback",
    livemode: account.livemode,
    metadata: {},
    payment_intent: paymentIntentId,
    payment_method_details: { type: "card", card: { case_type: caseType } },
    reason: "general",
    status: OPENING_STATUS[caseType],
  };
  charge.disputed = true;
  account.disputes.set(dispute.id, dispute);
  recordEvent(account, "charge.dispute.created", dispute);
  if (caseType === "chargeback" || caseType === "resolution") withdrawFunds(account, dispute);
  return dispute;
}

/** Turns an inquiry into a chargeback. */
export function escalateDispute(account: Account, id: string): void {
  const dispute = find(account.disputes, "dispute", id);
  if (dispute.status !== "warning_needs_response") throw new ApiError(`${id} is no open inquiry.`);
  dispute.status = "needs_response";
  dispute.payment_method_details.card.case_type = "chargeback";
  withdrawFunds(account, dispute);
  recordEvent(account, "charge.dispute.updated", dispute);
}

export function closeDispute(account: Account, id: string, status: DisputeOutcome): void {
  const dispute = find(account.disputes, "dispute", id);
  if (!dispute.status.endsWith("needs_response")) {
    throw new ApiError(`Dispute ${id} is already closed.`);
  }
  const isReinstated = status !== "lost" && isWithheld(dispute);
  if (isReinstated) moveDisputedFunds(account, dispute, "reinstated");
  dispute.status = status;
  dispute.is_charge_refundable = !isWithheld(dispute);
  recordEvent(account, "charge.dispute.updated", dispute);
  recordEvent(account, "charge.dispute.closed", dispute);
  if (isReinstated) recordEvent(account, "charge.dispute.funds_reinstated", dispute);
}
