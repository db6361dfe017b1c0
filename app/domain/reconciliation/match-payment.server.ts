import { db, type Order, type Payment, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { type ClientReference, resolveClient } from "../accounts/client-reference.server";
import { reclaimIfUnverified } from "../accounts/users.server";
import { clearFlag } from "../audit/flags.server";
import { currencyName } from "../basics/currency";
import { DomainError, found } from "../basics/errors";
import { siteCurrency } from "../basics/formats";
import { productsFor } from "../catalog/selection";
import { type NamedService, withAnyService } from "../catalog/services";
import { catalog, findProduct, soldProducts, soldServices } from "../catalog/store.server";
import { parseDocumentNumber } from "../documents/parse-number.server";
import { createOrder, type OrderTerms } from "../orders/create.server";
import { refundableCents } from "../orders/refund-rules";
import { assertOpen } from "../payments/attempts.server";
import { changeOrder } from "../payments/close-order.server";
import { strayPaymentFlag } from "../payments/stray-payments.server";
import { applyPayment } from "../receivables/receive.server";
import { transactOnce } from "../submissions/once.server";
import { taxWithin } from "../tax/compute";
import { clientTax } from "../tax/rates.server";

export interface PaymentMatch extends ClientReference {
  actor: Principal;
  paymentId: string;
}

/** Who bought and at what price, whatever it was. */
export type Sale = Pick<OrderTerms, "clientId" | "personId" | "method" | "isTest" | "price">;

async function matchablePayment(tx: Tx, paymentId: string): Promise<Payment> {
  const include = { refunds: true, disputes: { where: { status: "open" } } } as const;
  const where = { id: paymentId };
  const payment = found(await tx.payment.findUnique({ where, include }), "payment");
  if (payment.orderId) throw new DomainError("This payment already belongs to an order.");
  if (payment.currency !== siteCurrency())
    throw new DomainError(`Only ${currencyName()} can pay for an order.`);
  if (payment.disputes.length > 0 || refundableCents(payment) < payment.amountCents) {
    throw new DomainError("This payment is disputed or refunded. Grant the hours by hand instead.");
  }
  return payment;
}

/**
 * Makes anew the order of a payment that has none, as after a restore, at the price that was
 * paid. The client gets the minutes and a receipt. Returns the order's id.
 */
export async function matchToNewOrder(
  { actor, paymentId, ...buyer }: PaymentMatch,
  placeOrder: (tx: Tx, sale: Sale) => Promise<Order>,
): Promise<string> {
  authorize(actor, "payments.manage");
  return transactOnce(actor, async (tx) => {
    const payment = await matchablePayment(tx, paymentId);
    const { clientId, person } = await resolveClient(tx, buyer);
    if (person) await reclaimIfUnverified(tx, actor, person);

    const order = await placeOrder(tx, {
      clientId,
      personId: person?.id ?? null,
      price: taxWithin(payment.amountCents, await clientTax(tx, clientId)),
      method: payment.method,
      isTest: payment.isTest,
    });
    await applyPayment(tx, actor, order.id, payment);
    await clearFlag(tx, strayPaymentFlag(payment));
    return order.id;
  });
}

/** What is on sale, and what the payment was for, even if that has left the shop since. */
export function matchChoices(bought: {
  service?: string;
  product?: string;
}): Record<"services" | "products", NamedService[]> {
  const { services, products } = catalog();
  const among = (all: NamedService[], sold: NamedService[], named?: string): NamedService[] =>
    all.filter(({ id }) => id === named || sold.some((row) => row.id === id));
  return {
    services: among(withAnyService(services), soldServices(), bought.service),
    products: among(products, soldProducts(), bought.product),
  };
}

/** For one of the shop's products. */
export function matchPayment(
  match: PaymentMatch & { service: string; product: string },
): Promise<string> {
  return matchToNewOrder(match, (tx, sale) => {
    const { id, kind, name, minutes, validMonths } = found(findProduct(match.product), "product");
    if (productsFor(match.service, [{ kind }]).length === 0) {
      throw new DomainError("A session is for one service. Choose which.", { field: "service" });
    }
    const item = { service: match.service, product: id, kind, productName: name, minutes };
    return createOrder(tx, match.actor, { ...sale, ...item, validMonths });
  });
}

/** For the payment of an invoice that a restore lost, once that has been issued again. Returns the order's id. */
export async function matchToInvoice(match: {
  actor: Principal;
  paymentId: string;
  number: string;
}): Promise<string> {
  const { actor, paymentId, number } = match;
  authorize(actor, "payments.manage");
  const typed = await parseDocumentNumber(db, number);
  const invoice =
    typed &&
    (await db.billingDocument.findFirst({
      where: { kind: "invoice", series: typed.series ?? "INV", number: typed.number },
      select: { orderId: true },
    }));
  if (!invoice) throw new DomainError("No invoice has that number.", { field: "number" });

  return changeOrder(
    { actor, orderId: invoice.orderId },
    {
      async check(reader, order) {
        assertOpen(order);
        if ((await matchablePayment(reader, paymentId)).isTest === order.isTest) return;
        throw new DomainError("A test payment cannot pay a real invoice, nor the reverse.");
      },
      async change(tx, order) {
        const payment = await matchablePayment(tx, paymentId);
        await applyPayment(tx, actor, order.id, payment);
        await clearFlag(tx, strayPaymentFlag(payment));
        return order.id;
      },
    },
  );
}
