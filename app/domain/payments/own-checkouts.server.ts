/** A Stripe account may also sell through Payment Links, other apps, or another Hourbank site. */
import type Stripe from "stripe";
import { db, type Order, type User } from "~/platform/db/client.server";

const TRACE_KEYS = ["orderId", "buyer", "service", "product", "minutes", "test"] as const;

type Trace = Record<(typeof TRACE_KEYS)[number] | "hourbankSite", string>;

/** The first migration's random id, which every backup of this site shares. */
async function siteId(): Promise<string> {
  const [{ id }] = await db.$queryRaw<[{ id: string }]>`
    SELECT id FROM _prisma_migrations ORDER BY migration_name LIMIT 1`;
  return id;
}

/** Site, buyer and product travel with the payment, so it can be traced even after a restore. */
export async function checkoutMetadata(order: Order & { user: User }): Promise<Trace> {
  return {
    hourbankSite: await siteId(),
    orderId: order.id,
    buyer: order.user.email,
    service: order.service,
    product: order.product,
    minutes: String(order.minutes),
    test: String(order.isTest),
  };
}

export async function isOwnCheckout({ mode, metadata }: Stripe.Checkout.Session): Promise<boolean> {
  if (mode !== "payment" || !metadata) return false;
  if (metadata.hourbankSite) return metadata.hourbankSite === (await siteId());
  // Release 1.0 named no site.
  return TRACE_KEYS.every((key) => key in metadata);
}
