/** Stripe's side of a check: its lists, a page at a time. */
import type Stripe from "stripe";
import { transact, type Tx } from "~/platform/db/client.server";
import { stripeClient, stripeId } from "~/platform/stripe.server";
import { createdSince } from "../../payments/stripe-calls.server";
import type { ListPosition } from "../../settings/reconciliation-fact";
import { differencesOf, type OurRecord, WITH_RETURNS } from "./differences.server";
import { feesOf, type ReadFee, recordFees } from "./fees.server";
import { flaggedIntents } from "./flags.server";
import { belongsInBooks, isCompared, queuePayment } from "./queue.server";

export const PAGE_LIMIT = 100;

type Listed = Stripe.Charge | Stripe.Refund | Stripe.Dispute;

const NEXT_LIST = { charges: "refunds", refunds: "disputes", disputes: null } as const;

export async function readCharges(
  params: Stripe.ChargeListParams,
  withFees: boolean,
): Promise<Stripe.ApiList<Stripe.Charge>> {
  const stripe = await stripeClient();
  const expand = withFees ? ["data.balance_transaction"] : undefined;
  return stripe.v1.charges.list({ ...params, expand, limit: PAGE_LIMIT });
}

async function paymentsOf(tx: Tx, page: Listed[]): Promise<Map<string | null, OurRecord>> {
  const ids = page.flatMap(({ payment_intent }) => stripeId(payment_intent) ?? []);
  const where = { paymentIntentId: { in: ids } };
  const payments = await tx.payment.findMany({ where, include: WITH_RETURNS });
  return new Map(payments.map((payment) => [payment.paymentIntentId, payment]));
}

/** Most payments were never refunded or disputed, and then the list says all there is to compare. */
function plainlyAgree(paymentIntentId: string, payment: OurRecord, charge: Stripe.Charge): boolean {
  if (charge.amount_refunded > 0 || charge.disputed) return false;
  return (
    differencesOf(paymentIntentId, payment, { charge, refunds: [], disputes: [] }).length === 0
  );
}

/** Stores the fees, and takes what agrees off the queue. Returns how many did. */
async function siftCharges(page: Stripe.Charge[]): Promise<number> {
  const ownIds = new Set<string>();
  for (const charge of page) if (await belongsInBooks(charge)) ownIds.add(charge.id);

  return transact(async (tx) => {
    const payments = await paymentsOf(tx, page);
    const flagged = await flaggedIntents(tx);
    const fees: ReadFee[] = [];
    const agreed: string[] = [];
    for (const charge of page) {
      const id = stripeId(charge.payment_intent);
      const payment = payments.get(id);
      const isOurs = payment ? isCompared(payment) : ownIds.has(charge.id);
      if (!id || !isOurs || charge.status !== "succeeded") continue;

      if (payment) fees.push(...feesOf(payment, charge));
      if (payment && !flagged.has(id) && plainlyAgree(id, payment, charge)) agreed.push(id);
      else await queuePayment(tx, id, payment?.receivedAt);
    }
    await recordFees(tx, fees);
    await tx.paymentCheck.deleteMany({ where: { paymentIntentId: { in: agreed } } });
    return agreed.length;
  });
}

/** A new refund or dispute can be of a payment too old for the list of charges. */
function queueTheirPayments(page: Listed[]): Promise<void> {
  return transact(async (tx) => {
    for (const [id, payment] of await paymentsOf(tx, page)) {
      if (id && isCompared(payment)) await queuePayment(tx, id, payment.receivedAt);
    }
  });
}

/** Makes one read. `next` is null after the last page of the last list. */
export async function readPage(
  position: ListPosition,
  withFees: boolean,
): Promise<{ next: ListPosition | null; agreed: number }> {
  const { list, since, after } = position;
  const params = { ...createdSince(new Date(since)), starting_after: after ?? undefined };
  const stripe = await stripeClient();

  let page: Stripe.ApiList<Listed>;
  let agreed = 0;
  if (list === "charges") {
    const charges = await readCharges(params, withFees);
    agreed = await siftCharges(charges.data);
    page = charges;
  } else {
    page = await stripe.v1[list].list({ ...params, limit: PAGE_LIMIT });
    await queueTheirPayments(page.data);
  }

  const last = page.has_more ? page.data.at(-1) : undefined;
  if (last) return { next: { ...position, after: last.id }, agreed };
  const following = NEXT_LIST[list];
  return { next: following && { list: following, since, after: null }, agreed };
}
