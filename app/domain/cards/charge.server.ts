/** The job that charges retainers' invoices to saved cards. */
import type Stripe from "stripe";
import {
  DAY_MS,
  fromNow,
  HOUR_MS,
  isPostdated,
  isWithinLast,
  MINUTE_MS,
  now,
} from "~/platform/clock";
import {
  db,
  type Order,
  type PaymentAttempt,
  type SavedCard,
  transact,
  type Tx,
} from "~/platform/db/client.server";
import { isStripeConfigured, isStripeRefusal, stripeClient } from "~/platform/stripe.server";
import { forEachDespiteFailures } from "~/platform/worker.server";
import { STRIPE } from "../access/principal";
import { personFor } from "../accounts/clients.server";
import { toStripeAmount } from "../basics/stripe-amounts";
import { cardName } from "../orders/card-name";
import { cardPaidInvoices, cardPlanOf, UNDECIDED_CHARGE } from "../orders/card-plan.server";
import { readItem } from "../orders/item.server";
import { holdOrder, LIVE_ATTEMPT } from "../payments/attempts.server";
import {
  CHARGE_LIFETIME_MS,
  isStillUndecided,
  listCharges,
  recordCharge,
} from "../payments/card-charges.server";
import { chargeName } from "../payments/checkout.server";
import { cardDetails } from "../payments/keep-card.server";
import { checkoutMetadata } from "../payments/own-checkouts.server";
import { isTimeToFollowUp, isUnknownToStripe } from "../payments/stripe-calls.server";
import { flagRefusal } from "../payments/stripe-refusal.server";
import { readFact } from "../settings/facts.server";
import { applyAwaitedPayments, hasPaymentWaiting } from "./awaited-payments.server";
import { withdrawCard } from "./remove.server";

/** Ends well before a charge that Stripe does not list is given up. */
const RESEND_FOR_MS = CHARGE_LIFETIME_MS - 5 * MINUTE_MS;

interface Charge {
  order: Order;
  card: SavedCard;
}

/** After a request that Stripe refused or never got, the wait doubles from an hour to a day. */
async function isResting(reader: Tx, { order, card }: Charge): Promise<boolean> {
  const { _count, _max } = await reader.paymentAttempt.aggregate({
    where: { orderId: order.id, paymentMethodId: card.paymentMethodId, status: "expired" },
    _count: true,
    _max: { createdAt: true },
  });
  const waitMs = Math.min(HOUR_MS * 2 ** (_count - 1), DAY_MS);
  return _max.createdAt !== null && isWithinLast(waitMs, _max.createdAt);
}

/** What to charge now, or null. */
async function dueCharge(reader: Tx, orderId: string): Promise<Charge | null> {
  const isUnderWay = { OR: [{ status: { in: LIVE_ATTEMPT } }, UNDECIDED_CHARGE] };
  const order = await reader.order.findUnique({
    where: { id: orderId, attempts: { none: isUnderWay } },
  });
  const plan = order && (await cardPlanOf(reader, order));
  if (!plan || plan.step === "stopped") return null;
  if (plan.step === "retry" && plan.retryAt > now() && !isPostdated(plan.declinedAt)) return null;
  if (await hasPaymentWaiting(reader, order)) return null;
  const charge = { order, card: plan.card };
  return (await isResting(reader, charge)) ? null : charge;
}

/** Whether Stripe holds a payment for this period, which a restore may have lost here. */
async function catchUpOnPeriod({ order, card }: Charge): Promise<boolean> {
  const charges = (await listCharges({ customer: card.customerId })).filter(
    ({ metadata }) =>
      metadata.retainerId === order.retainerId &&
      (metadata.orderId === order.id || metadata.periodStartsOn === order.periodStartsOn),
  );
  for (const intent of charges) await recordCharge(intent);
  return charges.some(({ status }) => status === "succeeded");
}

/** Banks renew cards by themselves, so its details are read afresh and its expiry is no bar. */
async function refreshCard({ clientId, paymentMethodId }: SavedCard): Promise<void> {
  const stripe = await stripeClient();
  const method = await stripe.v1.paymentMethods
    .retrieve(paymentMethodId)
    .catch((error: unknown) => {
      if (isUnknownToStripe(error)) return null;
      throw error;
    });
  await transact(async (tx) => {
    const where = { clientId, paymentMethodId };
    const card = await tx.savedCard.findUnique({ where });
    if (!card) return;
    if (method?.customer && method.card) {
      await tx.savedCard.update({ where, data: cardDetails(method.card) });
    } else {
      await withdrawCard(tx, card, {
        actor: STRIPE,
        reason: "Our payment service no longer holds it",
      });
    }
  });
}

async function intentParameters(
  { order, card }: Charge,
  attempt: PaymentAttempt,
): Promise<Stripe.PaymentIntentCreateParams> {
  const item = await readItem(db, order);
  const { email } = await personFor(db, order);
  const { paymentMethodId } = card;
  return {
    amount: toStripeAmount(order.outstandingCents, order.currency),
    currency: order.currency,
    customer: card.customerId,
    payment_method: paymentMethodId,
    allowed_payment_method_types: ["card"],
    off_session: true,
    confirm: true,
    description: await chargeName(order, item),
    metadata: {
      ...(await checkoutMetadata(order, item, email)),
      ...{ attemptId: attempt.id, paymentMethodId, cardName: attempt.cardName },
    },
  };
}

/** Any failure but a decline or a refusal leaves the attempt undecided, for Stripe to be asked. */
async function send(charge: Charge, attempt: PaymentAttempt): Promise<void> {
  const stripe = await stripeClient();
  const parameters = await intentParameters(charge, attempt);
  let intent: Stripe.PaymentIntent;
  try {
    intent = await stripe.v1.paymentIntents.create(parameters, { idempotencyKey: attempt.id });
  } catch (error) {
    if (!isStripeRefusal(error) || error.type === "StripeIdempotencyError") throw error;
    if (!error.payment_intent) {
      await db.paymentAttempt.update({ where: { id: attempt.id }, data: { status: "expired" } });
      return flagRefusal(error);
    }
    intent = error.payment_intent;
  }
  await recordCharge(intent);
}

function commitAttempt(tx: Tx, { order, card }: Charge): Promise<PaymentAttempt> {
  return tx.paymentAttempt.create({
    data: {
      orderId: order.id,
      amountCents: order.outstandingCents,
      paymentMethodId: card.paymentMethodId,
      customerId: card.customerId,
      cardName: cardName(card),
      status: "creating",
      createdAt: now(),
      expiresAt: fromNow(CHARGE_LIFETIME_MS),
    },
  });
}

async function chargeIfDue(orderId: string): Promise<void> {
  const planned = await dueCharge(db, orderId);
  if (!planned || (await catchUpOnPeriod(planned))) return;
  await refreshCard(planned.card);

  // Read again, since the card may have been removed while Stripe was asked.
  const committed = await transact(async (tx) => {
    const charge = await dueCharge(tx, orderId);
    return charge && { charge, attempt: await commitAttempt(tx, charge) };
  });
  if (committed) await send(committed.charge, committed.attempt);
}

/** One that never reached Stripe is sent again under the same key, if it is still wanted. */
async function followUp(attempt: PaymentAttempt): Promise<void> {
  const { id, orderId, createdAt } = attempt;
  await db.paymentAttempt.update({ where: { id }, data: { checkedAt: now() } });
  if (!(await isStillUndecided(attempt)) || !isWithinLast(RESEND_FOR_MS, createdAt)) return;

  const order = await db.order.findUniqueOrThrow({ where: { id: orderId } });
  const card = (await cardPlanOf(db, order))?.card;
  const isWanted =
    card?.paymentMethodId === attempt.paymentMethodId &&
    order.outstandingCents === attempt.amountCents;
  if (isWanted) await send({ order, card }, attempt);
}

/** Settles what is undecided, and then charges what is due. */
export async function chargeCards(): Promise<void> {
  await applyAwaitedPayments();
  if (!isStripeConfigured()) return;

  const undecided = await db.paymentAttempt.findMany({ where: UNDECIDED_CHARGE });
  // Until recovery has run, a period may have been paid through Checkout without our knowing.
  const isRecovering = Boolean((await readFact(db, "lastRestore"))?.stripeUncheckedSince);
  const invoices = isRecovering
    ? []
    : await db.order.findMany({
        where: cardPaidInvoices(),
        select: { id: true },
        orderBy: { id: "asc" },
      });

  const steps = [
    ...undecided
      .filter(isTimeToFollowUp)
      .map((attempt) => ({ orderId: attempt.orderId, run: () => followUp(attempt) })),
    ...invoices.map(({ id }) => ({ orderId: id, run: () => chargeIfDue(id) })),
  ];
  await forEachDespiteFailures(steps, ({ orderId, run }) => holdOrder(orderId, run));
}
