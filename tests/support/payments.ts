import { receiveStripeEvent } from "~/domain/reconciliation/webhook.server";
import { readTallies } from "~/domain/reports/tallies.server";
import { db, type Lot, type Order, type Payment, type User } from "~/platform/db/client.server";
import { buy, makeClient } from "../../sandbox/samples/factories";
import type { StripeStandIn } from "../../sandbox/stand-ins/stripe/stand-in";

/** Hands a signed event to the webhook's operation, with no server in between. */
export function receive(stripe: StripeStandIn, event: object): Promise<void> {
  const { body, signature } = stripe.sign(event);
  return receiveStripeEvent(Buffer.from(body), signature);
}

/** Delivers every event so far, so a second call repeats the earlier ones. */
export async function receiveAll(stripe: StripeStandIn): Promise<void> {
  for (const event of [...stripe.events]) await receive(stripe, event);
}

export interface Sale {
  client: User;
  order: Order;
  payment: Payment;
  paymentId: string;
  /** Stripe's id of the payment; empty for an invoice. */
  intent: string;
  lot(): Promise<Lot>;
}

/** A new client's paid order: through the stand-in if one is given, else by invoice. */
export async function sell(product: string, stripe?: StripeStandIn): Promise<Sale> {
  const client = await makeClient();
  const order = await buy(client, product, { stripe });
  const where = { orderId: order.id };
  const payment = await db.payment.findFirstOrThrow({ where });
  return {
    client,
    order,
    payment,
    paymentId: payment.id,
    intent: payment.paymentIntentId ?? "",
    lot: () => db.lot.findFirstOrThrow({ where }),
  };
}

export async function minutesOf(client: User): Promise<number> {
  const where = { clientId: client.id };
  return (await db.lot.aggregate({ _sum: { totalMinutes: true }, where }))._sum.totalMinutes ?? 0;
}

/** As the Overview shows it. */
export async function totalRevenue(): Promise<number> {
  return (await readTallies(["revenue"])).revenue;
}

export async function flagMessages(): Promise<string[]> {
  const flags = await db.flag.findMany({ where: { resolvedAt: null }, orderBy: { id: "asc" } });
  return flags.map(({ message }) => message);
}

export async function mailSubjects(client: User): Promise<string[]> {
  const mails = await db.mail.findMany({ where: { userId: client.id }, orderBy: { id: "asc" } });
  return mails.map(({ subject }) => subject);
}
