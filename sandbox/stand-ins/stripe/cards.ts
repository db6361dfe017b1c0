/** Customers, and the cards that Checkout saves for them. */
import { z } from "zod";
import { type Account, newId, nowSeconds } from "./account";
import { ApiError, find, ValidationError } from "./errors";
import type {
  CardError,
  StandInCustomer,
  StandInPaymentMethod,
  StandInSetupIntent,
} from "./objects";
import { metadata } from "./params";

interface TestCard {
  /** How the pay page offers it. */
  label: string;
  last4: string;
  /** Its bank's answer to a charge without the cardholder. In Checkout, every card works. */
  decline?: Omit<CardError, "type">;
}

const CARDS = {
  works: { label: "A card that works", last4: "4242" },
  declines: {
    label: "A card that is declined later",
    last4: "0341",
    decline: {
      code: "card_declined",
      decline_code: "insufficient_funds",
      advice_code: "try_again_later",
      message: "Your card has insufficient funds.",
    },
  },
  "needs-authentication": {
    label: "A card that needs authentication later",
    last4: "3184",
    decline: {
      code: "authentication_required",
      decline_code: "authentication_required",
      message: "Your card was declined. This transaction requires authentication.",
    },
  },
  expired: {
    label: "A card that is later found expired",
    last4: "0069",
    decline: {
      code: "expired_card",
      decline_code: "expired_card",
      advice_code: "confirm_card_data",
      message: "Your card has expired.",
    },
  },
  stolen: {
    label: "A card that is later reported stolen",
    last4: "9979",
    decline: {
      code: "card_declined",
      decline_code: "stolen_card",
      advice_code: "do_not_try_again",
      message: "Your card was declined.",
    },
  },
} satisfies Record<string, TestCard>;

export type CardBehaviour = keyof typeof CARDS;

export const TEST_CARDS: Record<CardBehaviour, TestCard> = CARDS;

export function isCardBehaviour(text: string | null): text is CardBehaviour {
  return text !== null && Object.hasOwn(CARDS, text);
}

export const customerCreateParams = z.strictObject({
  email: z.string().max(512).optional(),
  metadata,
});

export function createCustomer(
  account: Account,
  params: z.output<typeof customerCreateParams>,
): StandInCustomer {
  const customer: StandInCustomer = {
    id: newId("cus"),
    object: "customer",
    created: nowSeconds(account),
    email: params.email ?? null,
    livemode: account.livemode,
    metadata: params.metadata,
  };
  account.customers.set(customer.id, customer);
  return customer;
}

/** One that a parameter names is refused with 400, unlike one in the path. */
export function named<T>(objects: Map<string, T>, param: string, id: string): T {
  const object = objects.get(id);
  if (object) return object;
  throw new ValidationError(`No such ${param}: '${id}'`, { code: "resource_missing", param });
}

export function enterCard(
  account: Account,
  customer: string | null,
  behaviour: CardBehaviour,
): StandInPaymentMethod {
  const exp_year = account.now().getUTCFullYear() + 4;
  const card: StandInPaymentMethod = {
    id: newId("pm"),
    object: "payment_method",
    card: { brand: "visa", exp_month: 12, exp_year, last4: TEST_CARDS[behaviour].last4 },
    created: nowSeconds(account),
    customer,
    livemode: account.livemode,
    type: "card",
  };
  account.paymentMethods.set(card.id, card);
  account.cardBehaviours.set(card.id, behaviour);
  return card;
}

export function setUpCard(account: Account, card: StandInPaymentMethod): StandInSetupIntent {
  const intent: StandInSetupIntent = {
    id: newId("seti"),
    object: "setup_intent",
    created: nowSeconds(account),
    customer: card.customer,
    livemode: account.livemode,
    payment_method: card.id,
    status: "succeeded",
    usage: "off_session",
  };
  account.setupIntents.set(intent.id, intent);
  return intent;
}

export function findCard(account: Account, id: string): StandInPaymentMethod {
  return find(account.paymentMethods, "PaymentMethod", id);
}

export function detachCard(account: Account, id: string): StandInPaymentMethod {
  const card = findCard(account, id);
  if (card.customer === null) throw new ApiError("This payment method is attached to no customer.");
  card.customer = null;
  return card;
}
