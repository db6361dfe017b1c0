/** Where a payment's books and Stripe's record of it disagree, and what to do about each. */
import type Stripe from "stripe";
import type { Dispute, Payment, Refund } from "~/platform/db/client.server";
import { formatMoney } from "../../basics/format";
import { fromStripeAmount } from "../../basics/stripe-amounts";
import { disputeStatusOf } from "../../refunds/disputes.server";
import { refundStatusOf } from "../../refunds/stripe-refunds.server";

export const WITH_RETURNS = { refunds: true, disputes: true } as const;

export type OurRecord = Payment & { refunds: Refund[]; disputes: Dispute[] };

export interface StripeRecord {
  /** The try that succeeded, or else the last. Null for a payment that Stripe does not know. */
  charge: Stripe.Charge | null;
  refunds: Stripe.Refund[];
  disputes: Stripe.Dispute[];
}

export interface Difference {
  /** Stays the same for as long as the difference does. */
  name: string;
  message: string;
}

type Kind = "payment" | "refund" | "dispute";

/** What is compared. The id is Stripe's. */
interface Entry {
  id: string;
  cents: number;
  currency: string;
  status: string;
}

const IF_UNKNOWN_TO_STRIPE: Record<Kind, string> = {
  payment:
    "Check that the site's key is of the Stripe account that took it. If the money never came, ask the client for it.",
  refund: "The client may not have had the money: if so, pay it back outside Hourbank.",
  dispute: "Look at the payment in Stripe, and ask Stripe's support what became of the dispute.",
};

const IF_UNKNOWN_HERE: Record<Kind, string> = {
  payment: "See in Stripe who paid, then mark their invoice paid here, or refund them there.",
  refund: "Adjust the client's hours by hand, and enter the refund in your accounts.",
  dispute: "Answer it in Stripe, and enter any loss in your accounts.",
};

const IF_OTHER_STATUS: Record<Kind, string> = {
  payment: "If the money has not come, ask the client for it.",
  refund: "See in Stripe whether the client has had the money, before you refund any more.",
  dispute: "See in Stripe how it stands, and correct the client's hours and your accounts by that.",
};

const IF_OTHER_AMOUNT =
  "Stripe's figure is what moved: settle the difference with the client, and correct your accounts.";

function amountOf({ cents, currency }: Entry): string {
  return formatMoney(cents, currency);
}

function compareEntry(kind: Kind, ours: Entry, theirs: Entry | undefined): Difference[] {
  const { id, status } = ours;
  const subject = `${kind} of ${amountOf(ours)} (${id})`;
  if (!theirs) {
    if (status === "failed") return [];
    const message = `The books hold a ${subject} that Stripe does not know. ${IF_UNKNOWN_TO_STRIPE[kind]}`;
    return [{ name: `${id}:unknown`, message }];
  }

  const differences: Difference[] = [];
  if (ours.cents !== theirs.cents || ours.currency !== theirs.currency) {
    const message = `A ${subject} is for ${amountOf(theirs)} in Stripe. ${IF_OTHER_AMOUNT}`;
    differences.push({ name: `${id}:amount`, message });
  }
  if (status !== theirs.status) {
    const message = `A ${subject} counts as ${status} here, but as ${theirs.status} in Stripe. ${IF_OTHER_STATUS[kind]}`;
    differences.push({ name: `${id}:status`, message });
  }
  return differences;
}

function compare(kind: Kind, ours: Entry[], theirs: Entry[]): Difference[] {
  const twinIn = (entries: Entry[], { id }: Entry): Entry | undefined =>
    entries.find((entry) => entry.id === id);
  const lacking = theirs.filter((entry) => entry.status !== "failed" && !twinIn(ours, entry));
  return [
    ...ours.flatMap((entry) => compareEntry(kind, entry, twinIn(theirs, entry))),
    ...lacking.map((entry) => ({
      name: `${entry.id}:unrecorded`,
      message: `Stripe has a ${kind} of ${amountOf(entry)} (${entry.id}) that could not be recorded here. ${IF_UNKNOWN_HERE[kind]}`,
    })),
  ];
}

function reported(id: string, money: { amount: number; currency: string }, status: string): Entry {
  const { amount, currency } = money;
  return { id, cents: fromStripeAmount(amount, currency), currency, status };
}

/** A lost dispute is compared as a dispute, and a refund still being sent has a flag of its own. */
function ourRefunds({ refunds, currency }: OurRecord): Entry[] {
  return refunds
    .filter(({ kind, status }) => kind !== "lost_dispute" && status !== "requested")
    .map(({ id, stripeRefundId, amountCents: cents, status }) => ({
      id: stripeRefundId ?? id,
      cents,
      currency,
      status,
    }));
}

function ourDisputes({ disputes, currency }: OurRecord): Entry[] {
  return disputes.map(({ id, amountCents: cents, status }) => ({ id, cents, currency, status }));
}

/** The books keep a dispute as lost until its appeal is won. */
function theirDispute(dispute: Stripe.Dispute, ours: OurRecord): Entry {
  const wasLost = ours.disputes.some(({ id, status }) => id === dispute.id && status === "lost");
  const isAppealed = wasLost && dispute.status.startsWith("appeal_");
  return reported(dispute.id, dispute, isAppealed ? "lost" : disputeStatusOf(dispute));
}

export function differencesOf(
  paymentIntentId: string,
  ours: OurRecord | null,
  { charge, refunds, disputes }: StripeRecord,
): Difference[] {
  const charges = charge ? [reported(paymentIntentId, charge, charge.status)] : [];
  // Where one side lacks the payment, its refunds and disputes would only say so again.
  if (!ours) return charge?.status === "succeeded" ? compare("payment", [], charges) : [];
  const { amountCents: cents, currency } = ours;
  const payment = { id: paymentIntentId, cents, currency, status: "succeeded" };
  if (!charge) return compare("payment", [payment], []);

  const theirRefunds = refunds.map((refund) => reported(refund.id, refund, refundStatusOf(refund)));
  const theirDisputes = disputes.map((dispute) => theirDispute(dispute, ours));
  return [
    ...compare("payment", [payment], charges),
    ...compare("refund", ourRefunds(ours), theirRefunds),
    ...compare("dispute", ourDisputes(ours), theirDisputes),
  ];
}
