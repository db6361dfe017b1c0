import { db } from "~/platform/db/client.server";
import { found } from "../basics/errors";
import { ADMIN_ORDER } from "../orders/list-orders.server";
import { type PaymentView, paymentView } from "../payments/payment-view";
import { type BookedTime, bookedTimeOf } from "./minutes.server";

/** What the refund dialog needs in order to say what a refund will do. */
export interface Refundable extends PaymentView {
  /** Null if it bought no minutes. */
  time: BookedTime | null;
}

/** `orderId` is null for a payment that has no order. */
export async function paymentOf(orderId: string | null, paymentId: string): Promise<Refundable> {
  const where = { id: paymentId, orderId };
  const include = { ...ADMIN_ORDER.payments.include, order: { select: { lot: true } } };
  const payment = found(await db.payment.findUnique({ where, include }), "payment");
  const lot = payment.settlesOrder ? payment.order?.lot : null;
  return { ...paymentView(payment), time: lot ? await bookedTimeOf(db, lot) : null };
}
