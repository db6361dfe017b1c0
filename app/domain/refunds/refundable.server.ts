import { db } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { found } from "../basics/errors";
import { ADMIN_PAYMENT } from "../orders/list-orders.server";
import { type PaymentView, paymentView } from "../payments/payment-view";
import { timeBought } from "../receivables/lots.server";
import type { BookedTime } from "../receivables/minutes.server";

/** What the refund dialog needs in order to say what a refund will do. */
export interface Refundable extends PaymentView {
  /** Null if it bought no minutes. */
  time: BookedTime | null;
  /** Of the order that it pays. Below zero, that much goes back with no further credit note. */
  outstandingCents: number;
}

/** `orderId` is null for a payment that has no order. */
export async function paymentOf(
  actor: Principal,
  orderId: string | null,
  paymentId: string,
): Promise<Refundable> {
  authorize(actor, "payments.manage");
  const where = { id: paymentId, orderId };
  const include = ADMIN_PAYMENT;
  const payment = found(await db.payment.findUnique({ where, include }), "payment");
  const order =
    orderId && payment.settlesOrder ? await db.order.findUnique({ where: { id: orderId } }) : null;
  return {
    ...paymentView(payment),
    time: order && (await timeBought(db, order.id)),
    outstandingCents: order?.outstandingCents ?? 0,
  };
}
