import { type Account, newId, nowSeconds, recordEvent } from "./account";
import { checkDivisible } from "./currencies";
import { isWithheld } from "./disputes";
import { ApiError, find, ValidationError } from "./errors";
import type { RefundStatus, StandInCharge, StandInRefund } from "./objects";
import type { RefundCreateParams } from "./params";
import { chargeOf } from "./payments";

export function createRefund(account: Account, params: RefundCreateParams): StandInRefund {
  const charge = chargeToRefund(account, params);
  const amount = params.amount ?? charge.amount - charge.amount_refunded;
  checkRefundable(account, charge, amount);
  checkDivisible(amount, charge.currency);

  const refund: StandInRefund = {
    id: newId("re"),
    object: "refund",
    amount,
    charge: charge.id,
    created: nowSeconds(account),
    currency: charge.currency,
    metadata: params.metadata,
    payment_intent: charge.payment_intent,
    reason: params.reason ?? null,
    status: account.nextRefundStatus,
  };
  account.nextRefundStatus = "succeeded";
  account.refunds.set(refund.id, refund);
  totalRefunds(account, charge);
  recordEvent(account, "refund.created", refund);
  recordEvent(account, "charge.refunded", charge);
  return refund;
}

/** A succeeded refund can still fail later, but a failed or canceled one is final. */
export function setRefundStatus(account: Account, id: string, status: RefundStatus): void {
  const refund = find(account.refunds, "refund", id);
  if (isVoid(refund)) throw new ApiError(`Refund ${id} is already ${refund.status}.`);
  refund.status = status;
  if (status === "failed") refund.failure_reason = "unknown";
  totalRefunds(account, chargeOf(account, refund.payment_intent));
  recordEvent(account, "refund.updated", refund);
  if (status === "failed") recordEvent(account, "refund.failed", refund);
}

function chargeToRefund(account: Account, params: RefundCreateParams): StandInCharge {
  if (params.payment_intent !== undefined) return chargeOf(account, params.payment_intent);
  if (params.charge !== undefined) return find(account.charges, "charge", params.charge);
  throw new ValidationError("One of payment_intent or charge is required.", {
    code: "parameter_missing",
  });
}

function checkRefundable(account: Account, charge: StandInCharge, amount: number): void {
  if (!charge.paid) throw new ApiError("This payment has no successful charge to refund.");
  const disputes = [...account.disputes.values()];
  if (disputes.some((dispute) => dispute.charge === charge.id && isWithheld(dispute))) {
    throw new ApiError(`Charge ${charge.id} has been charged back.`, { code: "charge_disputed" });
  }
  if (charge.refunded) {
    throw new ApiError(`Charge ${charge.id} has already been refunded.`, {
      code: "charge_already_refunded",
    });
  }
  const remaining = charge.amount - charge.amount_refunded;
  if (!Number.isInteger(amount) || amount < 1 || amount > remaining) {
    throw new ApiError(`The refund must be between 1 and the unrefunded ${remaining} cents.`, {
      param: "amount",
    });
  }
}

function isVoid(refund: StandInRefund): boolean {
  return refund.status === "failed" || refund.status === "canceled";
}

/** Pending refunds count, so that the same money cannot be promised twice. */
function totalRefunds(account: Account, charge: StandInCharge): void {
  charge.amount_refunded = [...account.refunds.values()]
    .filter((refund) => refund.charge === charge.id && !isVoid(refund))
    .reduce((sum, refund) => sum + refund.amount, 0);
  charge.refunded = charge.amount_refunded === charge.amount;
}
