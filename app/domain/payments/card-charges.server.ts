/** Learns from Stripe what became of a charge of a saved card, and books it. */
import type Stripe from "stripe";
import { DAY_MS, isWithinLast, MINUTE_MS, now, SECOND_MS } from "~/platform/clock";
import {
  db,
  type Order,
  type PaymentAttempt,
  transact,
  type Tx,
} from "~/platform/db/client.server";
import { isStripeError, stripeClient, stripeId } from "~/platform/stripe.server";
import { STRIPE } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { formatMoney } from "../basics/format";
import { fromStripeAmount } from "../basics/stripe-amounts";
import { mailUncharged } from "../orders/invoice-mails.server";
import { RETRY_DAYS } from "./card-consent.server";
import { declineReason, NEEDS_CLIENT } from "./declines";
import { isOwnCharge, tracedOrder } from "./own-checkouts.server";
import type { Taking } from "./stray-payments.server";
import { isUnknownToStripe } from "./stripe-calls.server";
import { recordTaking } from "./takings.server";

type Intent = Stripe.PaymentIntent;

/** Until then, a request that Stripe does not list may still be on its way there. */
export const CHARGE_LIFETIME_MS = 15 * MINUTE_MS;

const DECLINED: string[] = ["requires_payment_method", "requires_action", "canceled"];

/** Only an intent that needs the client is cancelled here, which can clear its error. */
function declineCodeOf({ status, last_payment_error: error }: Intent): string {
  const unexplained = status === "requires_payment_method" ? "generic_decline" : NEEDS_CLIENT;
  return error?.decline_code ?? error?.code ?? unexplained;
}

/** Null when the bank has said that trying again is no use, or after the last try. */
async function retryTime(tx: Tx, attempt: PaymentAttempt, intent: Intent): Promise<Date | null> {
  const isFinal = intent.last_payment_error?.advice_code === "do_not_try_again";
  if (isFinal || declineCodeOf(intent) === NEEDS_CLIENT) return null;
  const { orderId, paymentMethodId, createdAt } = attempt;
  const earlier = await tx.paymentAttempt.count({
    where: { orderId, paymentMethodId, status: "failed" },
  });
  const days = RETRY_DAYS[earlier];
  if (days === undefined) return null;
  // From this try, so that after downtime two do not come together.
  return new Date(createdAt.getTime() + (days - (RETRY_DAYS[earlier - 1] ?? 0)) * DAY_MS);
}

async function recordDecline(
  tx: Tx,
  order: Order,
  attempt: PaymentAttempt,
  intent: Intent,
): Promise<void> {
  const declineCode = declineCodeOf(intent);
  await tx.paymentAttempt.update({
    where: { id: attempt.id },
    data: { status: "failed", declineCode, retryAt: await retryTime(tx, attempt, intent) },
  });
  await mailUncharged(
    tx,
    order,
    declineCode === NEEDS_CLIENT
      ? "Your bank wants you to confirm this payment yourself, so nothing was charged."
      : "Your card was declined, so nothing was charged.",
  );
  await recordAudit(tx, {
    actor: STRIPE,
    action: "card.declined",
    summary: `A charge of ${formatMoney(attempt.amountCents ?? 0)} was declined: ${declineReason(declineCode)}`,
    clientId: order.clientId,
    subjectId: order.id,
  });
}

/** An attempt that a restore has lost is written again, so that its decline counts as a try. */
async function attemptFor(tx: Tx, order: Order, intent: Intent): Promise<PaymentAttempt> {
  const id = intent.metadata.attemptId ?? intent.id;
  const createdAt = new Date(intent.created * SECOND_MS);
  const heard = { paymentIntentId: intent.id, checkedAt: now() };
  return tx.paymentAttempt.upsert({
    where: { id },
    update: heard,
    create: {
      ...{ id, orderId: order.id, status: "creating", ...heard },
      amountCents: fromStripeAmount(intent.amount, intent.currency),
      customerId: stripeId(intent.customer),
      paymentMethodId: intent.metadata.paymentMethodId,
      cardName: intent.metadata.cardName,
      createdAt,
      expiresAt: new Date(createdAt.getTime() + CHARGE_LIFETIME_MS),
    },
  });
}

function takingOf({ id, amount_received, currency, livemode, metadata }: Intent): Taking {
  const amountCents = fromStripeAmount(amount_received, currency);
  const details = { amountCents, checkoutSessionId: null, paymentIntentId: id, livemode };
  return { details, currency, metadata };
}

async function applyCharge(tx: Tx, intent: Intent): Promise<void> {
  const order = await tracedOrder(tx, intent.metadata);
  const attempt = order && order.status !== "draft" ? await attemptFor(tx, order, intent) : null;

  if (intent.status === "succeeded") {
    if (attempt)
      await tx.paymentAttempt.update({ where: { id: attempt.id }, data: { status: "paid" } });
    const isBooked = await tx.payment.count({ where: { paymentIntentId: intent.id } });
    if (!isBooked) await recordTaking(tx, takingOf(intent), order, attempt);
    return;
  }
  const isNews = attempt?.status === "creating" || attempt?.status === "expired";
  if (order && isNews && DECLINED.includes(intent.status)) {
    await recordDecline(tx, order, attempt, intent);
  }
}

/** The client pays through Checkout instead, so nothing may be left that could pay as well. */
async function cancelIfClientIsNeeded(intent: Intent): Promise<void> {
  const isWaiting = DECLINED.includes(intent.status) && intent.status !== "canceled";
  if (!isWaiting || declineCodeOf(intent) !== NEEDS_CLIENT) return;
  const stripe = await stripeClient();
  try {
    await stripe.v1.paymentIntents.cancel(intent.id);
  } catch (error) {
    // The webhook and the job can both get here.
    if (!isStripeError(error) || error.code !== "payment_intent_unexpected_state") throw error;
  }
}

/** Brings the books in line with an intent that has just been read. Safe to repeat. */
export async function recordCharge(intent: Intent): Promise<void> {
  await cancelIfClientIsNeeded(intent);
  await transact((tx) => applyCharge(tx, intent));
}

/** The same by its id. One that is not this site's charge of a saved card is ignored. */
export async function fulfilCharge(paymentIntentId: string): Promise<void> {
  const stripe = await stripeClient();
  const intent = await stripe.v1.paymentIntents.retrieve(paymentIntentId);
  if (await isOwnCharge(intent)) await recordCharge(intent);
}

/** This site's charges of saved cards, oldest first. A list, unlike a search, is never behind. */
export async function listCharges(filter: Stripe.PaymentIntentListParams): Promise<Intent[]> {
  const stripe = await stripeClient();
  const own = [];
  try {
    for await (const intent of stripe.v1.paymentIntents.list({ ...filter, limit: 100 })) {
      if (await isOwnCharge(intent)) own.push(intent);
    }
  } catch (error) {
    if (!isUnknownToStripe(error)) throw error;
  }
  return own.reverse();
}

/** Asks Stripe about a charge that got no answer. Returns whether its outcome is still unknown. */
export async function isStillUndecided({
  id,
  customerId,
  createdAt,
}: PaymentAttempt): Promise<boolean> {
  const charges = await listCharges({ customer: customerId ?? undefined });
  const intent = charges.find(({ metadata }) => metadata.attemptId === id);
  const where = { id, status: "creating" } as const;
  if (intent) await recordCharge(intent);
  else if (!isWithinLast(CHARGE_LIFETIME_MS, createdAt)) {
    await db.paymentAttempt.updateMany({ where, data: { status: "expired" } });
  }
  return (await db.paymentAttempt.count({ where })) > 0;
}
