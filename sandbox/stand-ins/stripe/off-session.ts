/** PaymentIntents that charge a saved card while its holder is away. */
import { z } from "zod";
import type { Account } from "./account";
import { named, TEST_CARDS } from "./cards";
import { checkTotal } from "./currencies";
import { ApiError, find, ValidationError } from "./errors";
import { listPage, type Page } from "./lists";
import type { StandInPaymentIntent } from "./objects";
import { between, currencyCode, listOf, listParams, metadata } from "./params";
import { createPayment, settlePayment } from "./payments";

export const intentCreateParams = z.strictObject({
  amount: between(1),
  currency: currencyCode,
  customer: z.string(),
  payment_method: z.string(),
  off_session: z.literal("true"),
  confirm: z.literal("true"),
  description: z.string().max(1000).optional(),
  allowed_payment_method_types: listOf(z.string()).optional(),
  metadata,
});

export const intentListParams = listParams
  .omit({ payment_intent: true })
  .extend({ customer: z.string().optional() });

/** A decline is an error that carries the intent, which waits for another payment method. */
export function chargeSavedCard(
  account: Account,
  params: z.output<typeof intentCreateParams>,
): StandInPaymentIntent {
  const { amount, currency, customer, payment_method, description = null } = params;
  checkTotal(amount, currency);
  named(account.customers, "customer", customer);
  const card = named(account.paymentMethods, "payment_method", payment_method);
  if (card.customer !== customer) {
    throw new ValidationError("This payment method is not attached to that customer.", {
      param: "payment_method",
    });
  }

  const details = { amount, currency, customer, payment_method, description };
  const intent = createPayment(account, { ...details, metadata: params.metadata });
  const { decline } = TEST_CARDS[account.cardBehaviours.get(card.id) ?? "works"];
  intent.last_payment_error = decline ? { type: "card_error", ...decline } : null;
  settlePayment(account, intent, decline ? "failed" : "succeeded");
  if (!decline) return intent;

  const more = {
    ...decline,
    charge: intent.latest_charge,
    payment_intent: intent,
    payment_method: card,
  };
  throw new ApiError(decline.message, {
    status: 402,
    type: "card_error",
    code: decline.code,
    more,
  });
}

export function cancelIntent(account: Account, id: string): StandInPaymentIntent {
  const intent = find(account.paymentIntents, "payment_intent", id);
  if ([...account.sessions.values()].some(({ payment_intent }) => payment_intent === id)) {
    throw new ApiError("This PaymentIntent belongs to a Checkout Session, so expire that instead.");
  }
  if (intent.status !== "requires_payment_method") {
    throw new ApiError(`A PaymentIntent with the status ${intent.status} cannot be canceled.`, {
      code: "payment_intent_unexpected_state",
    });
  }
  intent.status = "canceled";
  intent.last_payment_error = null;
  return intent;
}

export function listIntents(
  account: Account,
  params: z.output<typeof intentListParams>,
): Page<StandInPaymentIntent> {
  const { customer } = params;
  if (customer === undefined) return listPage(account.paymentIntents, params);
  named(account.customers, "customer", customer);
  return listPage(account.paymentIntents, params, (intent) => intent.customer === customer);
}
