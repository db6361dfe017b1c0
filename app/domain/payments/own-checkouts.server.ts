/** A Stripe account may also sell through Payment Links, other apps, or another Hourbank site. */
import type Stripe from "stripe";
import { db, type Order, Prisma } from "~/platform/db/client.server";
import { ORIGIN_SQL } from "~/platform/db/migrate.server";
import type { Item } from "../orders/item.server";

const TRACE_KEYS = ["orderId", "buyer", "service", "product", "minutes", "test"] as const;

type Trace = Record<(typeof TRACE_KEYS)[number] | "hourbankSite", string>;

async function siteId(): Promise<string> {
  const [{ id }] = await db.$queryRaw<[{ id: string }]>(Prisma.raw(ORIGIN_SQL));
  return id;
}

/** Site, buyer and product travel with the payment, so it can be traced even after a restore. */
export async function checkoutMetadata(order: Order, item: Item, buyer: string): Promise<Trace> {
  return {
    hourbankSite: await siteId(),
    orderId: order.id,
    buyer,
    service: item.service,
    product: item.product ?? item.kind,
    minutes: String(item.minutes),
    test: String(order.isTest),
  };
}

export async function isOwnCheckout({ mode, metadata }: Stripe.Checkout.Session): Promise<boolean> {
  if (mode !== "payment" || !metadata) return false;
  if (metadata.hourbankSite) return metadata.hourbankSite === (await siteId());
  // Release 1.0 named no site.
  return TRACE_KEYS.every((key) => key in metadata);
}
