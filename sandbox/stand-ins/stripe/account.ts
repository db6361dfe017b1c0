import { randomBytes } from "node:crypto";
import type { FeeSettings } from "./fees";
import type {
  EventObject,
  Metadata,
  StandInBalanceTransaction,
  StandInCharge,
  StandInCustomer,
  StandInDispute,
  StandInEvent,
  StandInPaymentIntent,
  StandInPaymentMethod,
  StandInRefund,
  StandInSession,
  StandInSetupIntent,
} from "./objects";
import type { CardBehaviour } from "./stand-in";

const API_VERSION = "2026-12-16.endive";

export const DAY_SECONDS = 24 * 60 * 60;

/** What a Session was created with but does not return. */
export interface Basket {
  items: { name: string; quantity: number; amount: number }[];
  paymentDescription: string | null;
  paymentMetadata: Metadata;
  /** It attaches the card to its Customer. */
  savesCard: boolean;
}

/** The settings a test may change while the stand-in runs. */
export interface Settings extends FeeSettings {
  /** Null: events are recorded but not delivered. */
  webhookUrl: string | null;
  /** Applies to one refund, then returns to "succeeded". */
  nextRefundStatus: "succeeded" | "pending";
  /** As on new accounts: a Session that does not turn it off needs a tax code. */
  hasManagedPayments: boolean;
  /** Drives `created` and expiry. Webhook signatures always use real time. */
  now: () => Date;
}

/** Everything one Stripe account knows. */
export interface Account extends Settings {
  url: string;
  livemode: boolean;
  secretKey: string;
  webhookSecret: string;
  sessions: Map<string, StandInSession>;
  baskets: Map<string, Basket>;
  paymentIntents: Map<string, StandInPaymentIntent>;
  customers: Map<string, StandInCustomer>;
  paymentMethods: Map<string, StandInPaymentMethod>;
  /** What each card's bank does when the card is charged without its holder. */
  cardBehaviours: Map<string, CardBehaviour>;
  setupIntents: Map<string, StandInSetupIntent>;
  charges: Map<string, StandInCharge>;
  balanceTransactions: Map<string, StandInBalanceTransaction>;
  refunds: Map<string, StandInRefund>;
  disputes: Map<string, StandInDispute>;
  events: StandInEvent[];
  requests: { method: string; path: string }[];
}

export function createAccount(url: string, webhookUrl: string | null, livemode: boolean): Account {
  return {
    url,
    livemode,
    secretKey: newId(livemode ? "sk_live" : "sk_test"),
    webhookSecret: newId("whsec"),
    webhookUrl,
    settlement: null,
    areFeesLate: false,
    nextRefundStatus: "succeeded",
    hasManagedPayments: true,
    now: () => new Date(),
    sessions: new Map(),
    baskets: new Map(),
    paymentIntents: new Map(),
    customers: new Map(),
    paymentMethods: new Map(),
    cardBehaviours: new Map(),
    setupIntents: new Map(),
    charges: new Map(),
    balanceTransactions: new Map(),
    refunds: new Map(),
    disputes: new Map(),
    events: [],
    requests: [],
  };
}

/** Random rather than counted, because a database can outlive the stand-in that filled it. */
export function newId(prefix: string): string {
  return `${prefix}_${randomBytes(12).toString("hex")}`;
}

export function nowSeconds(account: Account): number {
  return Math.floor(account.now().getTime() / 1000);
}

/** Events hold a snapshot, so a late delivery shows stale state as it does at Stripe. */
export function recordEvent(account: Account, type: string, object: EventObject): void {
  account.events.push({
    id: newId("evt"),
    object: "event",
    api_version: API_VERSION,
    created: nowSeconds(account),
    data: { object: structuredClone(object) },
    livemode: account.livemode,
    type,
  });
}

/** Runs a synchronous change and returns the events it caused. */
export function withEvents<T>(
  account: Account,
  change: () => T,
): { result: T; events: StandInEvent[] } {
  const before = account.events.length;
  const result = change();
  return { result, events: account.events.slice(before) };
}
