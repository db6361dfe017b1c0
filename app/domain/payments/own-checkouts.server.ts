/** A Stripe account may also sell through Payment Links, other apps, or another Hourbank site. */
import type Stripe from "stripe";
import { db, type Order, Prisma, type Tx } from "~/platform/db/client.server";
import { ORIGIN_SQL } from "~/platform/db/migrate.server";
import type { Item } from "../orders/item.server";

const TRACE_KEYS = ["orderId", "buyer", "service", "product", "minutes", "test"] as const;

type Trace = Record<(typeof TRACE_KEYS)[number] | "hourbankSite", string> &
  Partial<Record<"retainerId" | "periodStartsOn", string>>;

export async function siteId(): Promise<string> {
  const [{ id }] = await db.$queryRaw<[{ id: string }]>(Prisma.raw(ORIGIN_SQL));
  return id;
}

/** Site, buyer and product travel with the payment, so it can be traced even after a restore. */
export async function checkoutMetadata(order: Order, item: Item, buyer: string): Promise<Trace> {
  return {
    hourbankSite: await siteId(),
    orderId: order.id,
    buyer,
    service: item.service ?? item.kind,
    // The rest of an invoice does not buy its product.
    product: order.outstandingCents < order.priceCents ? "invoice" : (item.product ?? item.kind),
    minutes: String(item.minutes),
    test: String(order.isTest),
    // A period that is made again has another order.
    ...(order.retainerId && { retainerId: order.retainerId }),
    ...(order.periodStartsOn && { periodStartsOn: order.periodStartsOn }),
  };
}

export async function isOwnCheckout({ mode, metadata }: Stripe.Checkout.Session): Promise<boolean> {
  if (mode !== "payment" || !metadata) return false;
  if (metadata.hourbankSite) return namesThisSite(metadata);
  // Release 1.0 named no site.
  return TRACE_KEYS.every((key) => key in metadata);
}

export async function namesThisSite(metadata: Stripe.Metadata): Promise<boolean> {
  return Boolean(metadata.hourbankSite) && metadata.hourbankSite === (await siteId());
}

export async function isOwnSetup({ mode, metadata }: Stripe.Checkout.Session): Promise<boolean> {
  return mode === "setup" && metadata?.hourbankSite === (await siteId());
}

/** Whether it charged a saved card. The PaymentIntent of a Checkout Session names no attempt. */
export async function isOwnCharge({ metadata }: Stripe.PaymentIntent): Promise<boolean> {
  return Boolean(metadata.attemptId) && metadata.hourbankSite === (await siteId());
}

/** The order that Stripe's metadata names, or else the one that now bills the same period. */
export async function tracedOrder(
  reader: Tx,
  metadata: Stripe.Metadata | null,
): Promise<Order | null> {
  const { orderId: id, retainerId, periodStartsOn } = metadata ?? {};
  const order = id ? await reader.order.findUnique({ where: { id } }) : null;
  if (order || !retainerId || !periodStartsOn) return order;
  return reader.order.findFirst({ where: { retainerId, periodStartsOn } });
}
