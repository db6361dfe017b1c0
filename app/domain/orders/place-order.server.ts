import { now } from "~/platform/clock";
import type { Order, PaymentMethod, Prisma, Tx } from "~/platform/db/client.server";
import { isStripeConfigured } from "~/platform/stripe.server";
import type { Actor } from "../actor";
import { recordAudit } from "../audit/record.server";
import { findProduct, priceFor, STRIPE_MINIMUM_CENTS } from "../catalog/products";
import { type ServiceId, serviceName } from "../catalog/services";
import { DomainError } from "../errors";
import { MAX_CENTS } from "../fields";
import { formatMoney } from "../format";
import { transactOnce } from "../once.server";
import { settings } from "../settings/store.server";
import { issueDocument } from "./issue-document.server";
import { mailInvoice } from "./mails.server";

/** The ways to pay that the shop offers, the usual one first. */
export function paymentMethods(): [PaymentMethod, ...PaymentMethod[]] {
  if (!isStripeConfigured()) return ["invoice"];
  return settings().billing.offerInvoice ? ["stripe", "invoice"] : ["stripe"];
}

type OrderTerms = Pick<
  Prisma.OrderUncheckedCreateInput,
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
  if (order.method === "invoice" || order.kind === "afterwards") {
    await mailInvoice(tx, order, await issueDocument(tx, order, "invoice"));
  }
  return order;
}

export interface Purchase {
  actor: Actor;
  userId: string;
  service: ServiceId;
  product: string;
  /** Defaults to the shop's usual way to pay. */
  method?: PaymentMethod | null;
  testMode: boolean;
}

/** Prices a product on the server and opens the order for it. */
export async function placeOrder(
  purchase: Purchase,
): Promise<{ orderId: string; method: PaymentMethod }> {
  const { actor, userId, service, testMode } = purchase;
  const product = findProduct(purchase.product);
  if (!product) throw new DomainError("Choose one of the listed products.", { field: "product" });
  const method = purchase.method ?? paymentMethods()[0];
  if (!paymentMethods().includes(method)) {
    throw new DomainError("That way to pay is not offered.", { field: "method" });
  }

  const priceCents = priceFor(service, product, { rates: settings().rates, testMode });
  // Also keeps a rate that was saved as zero from giving time away.
  if (priceCents < STRIPE_MINIMUM_CENTS || priceCents > MAX_CENTS) {
    throw new DomainError(`We cannot take ${formatMoney(priceCents)} online. Please contact us.`);
  }

  const terms: OrderTerms = {
    userId,
    service,
    product: product.id,
    kind: product.kind,
    productName: product.name,
    minutes: product.minutes,
    priceCents,
    method,
    isTest: testMode,
  };
  return transactOnce(actor, async (tx) => {
    // Trying again after a failed or expired checkout must not leave a trail of open orders.
    const stranded = await tx.order.findFirst({
      where: {
        ...terms,
        status: "open",
        attempts: { some: {}, every: { status: { in: ["failed", "expired"] } } },
      },
    });
    const order = stranded ?? (await createOrder(tx, actor, terms));
    return { orderId: order.id, method };
  });
}
