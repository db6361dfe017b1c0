import { now } from "~/platform/clock";
import type { Order, PaymentMethod, Tx } from "~/platform/db/client.server";
import { isStripeConfigured } from "~/platform/stripe.server";
import type { Actor } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { formatMoney } from "../basics/format";
import { serviceName } from "../catalog/services";
import { issueDocument } from "../documents/issue.server";
import { settings } from "../settings/store.server";
import { isInvoiced } from "./labels";
import { mailInvoice } from "./mails.server";

/** The ways to pay that the shop offers, the usual one first. */
export function paymentMethods(): [PaymentMethod, ...PaymentMethod[]] {
  if (!isStripeConfigured()) return ["invoice"];
  return settings().billing.offerInvoice ? ["stripe", "invoice"] : ["stripe"];
}

export type OrderTerms = Pick<
  Order,
  | "userId"
  | "service"
  | "product"
  | "kind"
  | "productName"
  | "minutes"
  | "priceCents"
  | "method"
  | "isTest"
>;

/** Freezes the terms in an order. One that the client pays later also gets a mailed invoice. */
export async function createOrder(tx: Tx, actor: Actor, terms: OrderTerms): Promise<Order> {
  const order = await tx.order.create({ data: { ...terms, createdAt: now() } });
  await recordAudit(tx, {
    actor,
    action: "order.placed",
    summary: `Ordered ${order.productName} of ${serviceName(order.service)} for ${formatMoney(order.priceCents)}`,
    userId: order.userId,
    subjectId: order.id,
    after: terms,
  });
  if (isInvoiced(order)) {
    await mailInvoice(tx, order, await issueDocument(tx, order, "invoice"));
  }
  return order;
}
