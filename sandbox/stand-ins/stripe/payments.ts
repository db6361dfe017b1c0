import { type Account, newId, nowSeconds, recordEvent } from "./account";
import { ApiError, find } from "./errors";
import type { StandInCharge, StandInPaymentIntent, StandInSession } from "./objects";

export type PaymentOutcome = "succeeded" | "failed";

export function chargeOf(account: Account, paymentIntentId: string): StandInCharge {
  const intent = find(account.paymentIntents, "payment_intent", paymentIntentId);
  return find(account.charges, "charge", intent.latest_charge);
}

type PaymentDetails = Pick<
  StandInPaymentIntent,
  "amount" | "currency" | "customer" | "description" | "metadata" | "payment_method"
>;

/** A PaymentIntent with its charge, both waiting for the bank. */
export function createPayment(account: Account, details: PaymentDetails): StandInPaymentIntent {
  const chargeId = newId("ch");
  const { amount, currency, metadata } = details;
  const common = {
    amount,
    currency,
    metadata,
    created: nowSeconds(account),
    livemode: account.livemode,
  };
  const intent: StandInPaymentIntent = {
    id: newId("pi"),
    object: "payment_intent",
    ...details,
    ...common,
    amount_received: 0,
    last_payment_error: null,
    latest_charge: chargeId,
    status: "processing",
  };
  account.paymentIntents.set(intent.id, intent);
  account.charges.set(chargeId, {
    id: chargeId,
    object: "charge",
    ...common,
    amount_refunded: 0,
    disputed: false,
    paid: false,
    payment_intent: intent.id,
    refunded: false,
    status: "pending",
  });
  return intent;
}

export function settlePayment(
  account: Account,
  intent: StandInPaymentIntent,
  outcome: PaymentOutcome,
): void {
  const charge = chargeOf(account, intent.id);
  charge.status = outcome;
  if (outcome === "failed") {
    intent.status = "requires_payment_method";
    intent.payment_method = null;
    return recordEvent(account, "payment_intent.payment_failed", intent);
  }
  charge.paid = true;
  intent.status = "succeeded";
  intent.amount_received = intent.amount;
  recordEvent(account, "payment_intent.succeeded", intent);
}

export function startPayment(
  account: Account,
  session: StandInSession,
  cardId: string | null,
): void {
  const basket = find(account.baskets, "checkout.session", session.id);
  session.payment_intent = createPayment(account, {
    amount: session.amount_total ?? 0,
    currency: session.currency,
    customer: session.customer,
    description: basket.paymentDescription,
    metadata: basket.paymentMetadata,
    payment_method: cardId,
  }).id;
}

/** After a failure the Session stays complete and unpaid, so only the PaymentIntent shows it. */
export function finishPayment(
  account: Account,
  session: StandInSession,
  outcome: PaymentOutcome,
): void {
  const intent = find(account.paymentIntents, "payment_intent", session.payment_intent ?? "");
  settlePayment(account, intent, outcome);
  if (outcome === "succeeded") session.payment_status = "paid";
}

export function isAwaitingBank(account: Account, session: StandInSession): boolean {
  return account.paymentIntents.get(session.payment_intent ?? "")?.status === "processing";
}

export function settleDelayed(account: Account, sessionId: string, outcome: PaymentOutcome): void {
  const session = find(account.sessions, "checkout.session", sessionId);
  if (!isAwaitingBank(account, session)) {
    throw new ApiError("This Checkout Session has no pending delayed payment.");
  }
  finishPayment(account, session, outcome);
  recordEvent(account, `checkout.session.async_payment_${outcome}`, session);
}
