import { db } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { found } from "../basics/errors";
import { boughtWith } from "../orders/item.server";
import { ADMIN_ORDER } from "../orders/list-orders.server";
import { type PaymentView, paymentView } from "../payments/payment-view";
import { type BookedTime, bookedTimeOf } from "./minutes.server";

/** What the refund dialog needs in order to say what a refund will do. */
export interface Refundable extends PaymentView {
  /** Null if it bought no minutes. */
  time: BookedTime | null;
}

/** `orderId` is null for a payment that has no order. */
export async function paymentOf(
  actor: Principal,
  orderId: string | null,
  paymentId: string,
): Promise<Refundable> {
  authorize(actor, "payments.manage");
  const where = { id: paymentId, orderId };
  const { include } = ADMIN_ORDER.payments;
  const payment = found(await db.payment.findUnique({ where, include }), "payment");
  const bought = await boughtWith(db, payment);
  return { ...paymentView(payment), time: bought && (await bookedTimeOf(db, bought.lot)) };
}
