import type { Dispute, Payment, Refund, Tx } from "~/platform/db/client.server";
import { clearFlag } from "../audit/flags.server";
import { strayPaymentFlag } from "../payments/stray-payments.server";
import { disputeFlag } from "../refunds/disputes.server";
import { stuckRefundFlag } from "../refunds/stuck.server";
import { clearDifferences } from "./daily/flags.server";

/** For a payment that leaves the books, and so no longer needs the admin. */
export async function clearPaymentFlags(
  tx: Tx,
  payment: Payment & { refunds: Refund[]; disputes: Dispute[] },
): Promise<void> {
  await clearFlag(tx, strayPaymentFlag(payment));
  if (payment.paymentIntentId) await clearDifferences(tx, payment.paymentIntentId);
  for (const refund of payment.refunds) await clearFlag(tx, stuckRefundFlag(refund));
  for (const dispute of payment.disputes) await clearFlag(tx, disputeFlag(dispute));
}
