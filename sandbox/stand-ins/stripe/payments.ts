import { type Account, newId, nowSeconds, recordEvent } from "./account";
import { ApiError, find } from "./errors";
import type { StandInCharge, StandInSession } from "./objects";

export type PaymentOutcome = "succeeded" | "failed";

export function chargeOf(account: Account, paymentIntentId: string): StandInCharge {
  const intent = find(account.paymentIntents, "payment_intent", paymentIntentId);
  return find(account.charges, "charge", intent.latest_charge);
}

export function startPayment(account: Account, session: StandInSession): void {
  const basket = find(account.baskets, "checkout.session", session.id);
  const intentId = newId("pi");
  const chargeId = newId("ch");
  const common = {
    amount: session.amount_total,
    created: nowSeconds(account),
    currency: session.currency,
    livemode: account.livemode,
    metadata: basket.paymentMetadata,
  };
  account.paymentIntents.set(intentId, {
    id: intentId,
    object: "payment_intent",
    ...common,
    amount_received: 0,
    description: basket.paymentDescription,
    latest_charge: chargeId,
    status: "processing",
  });
  account.charges.set(chargeId, {
    id: chargeId,
    object: "charge",
    ...common,
    amount_refunded: 0,
    disputed: false,
    paid: false,
    payment_intent: intentId,
    refunded: false,
    status: "pending",
  });
  session.payment_intent = intentId;
}

export function finishPayment(
  account: Account,
  session: StandInSession,
  outcome: PaymentOutcome,
): void {
  const intent = find(account.paymentIntents, "payment_intent", session.payment_intent ?? "");
  const charge = chargeOf(account, intent.id);
  charge.status = outcome;
  if (outcome === "failed") {
    // The Session stays complete and unpaid, so only the PaymentIntent shows the failure.
    intent.status = "requires_payment_method";
    return;
  }
  charge.paid = true;
  intent.status = "succeeded";
  intent.amount_received = intent.amount;
  session.payment_status = "paid";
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
