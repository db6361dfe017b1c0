import type { Payment, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { type ClientReference, resolveClient } from "../accounts/client-reference.server";
import { reclaimIfUnverified } from "../accounts/users.server";
import { clearFlag } from "../audit/flags.server";
import { DomainError, found } from "../basics/errors";
import { findProduct } from "../catalog/store.server";
import { createOrder } from "../orders/create.server";
import { refundableCents } from "../orders/refund-rules";
import { completeOrder } from "../payments/settle-order.server";
import { strayPaymentFlag } from "../payments/stray-payments.server";
import { transactOnce } from "../submissions/once.server";

interface Match extends ClientReference {
  actor: Principal;
  paymentId: string;

  service: string;
  product: string;
}

async function matchablePayment(tx: Tx, paymentId: string): Promise<Payment> {
  const include = { refunds: true, disputes: { where: { status: "open" } } } as const;
  const where = { id: paymentId };
  const payment = found(await tx.payment.findUnique({ where, include }), "payment");
  if (payment.orderId) throw new DomainError("This payment already belongs to an order.");
  if (payment.currency !== "usd") throw new DomainError("Only dollars can pay for an order.");
  if (payment.disputes.length > 0 || refundableCents(payment) < payment.amountCents) {
    throw new DomainError("This payment is disputed or refunded. Grant the hours by hand instead.");
  }
  return payment;
}

/**
 * Makes anew the order of a payment that has none, as after a restore, at the price that was
 * paid. The client gets the minutes and a receipt. Returns the order's id.
 */
export async function matchPayment({ actor, paymentId, ...bought }: Match): Promise<string> {
  authorize(actor, "payments.manage");
  return transactOnce(actor, async (tx) => {
    const payment = await matchablePayment(tx, paymentId);
    const product = found(findProduct(bought.product), "product");
    const { clientId, person } = await resolveClient(tx, bought);
    if (person) await reclaimIfUnverified(tx, actor, person);

    const order = await createOrder(tx, actor, {
      clientId,
      personId: person?.id ?? null,
      service: bought.service,
      product: product.id,
      kind: product.kind,
      productName: product.name,
      minutes: product.minutes,
      priceCents: payment.amountCents,
      method: payment.method,
      isTest: payment.isTest,
    });
    const settling = await tx.payment.update({
      where: { id: paymentId },
      data: { orderId: order.id, settlesOrder: true, reference: null },
    });
    await completeOrder(tx, { actor, order, payment: settling });
    await clearFlag(tx, strayPaymentFlag(payment));
    return order.id;
  });
}
