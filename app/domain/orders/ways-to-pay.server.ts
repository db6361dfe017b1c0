import type { BillingDocument, Order } from "~/platform/db/client.server";
import { isStripeConfigured } from "~/platform/stripe.server";
import { stripeMaximum, stripeMinimum } from "../basics/stripe-amounts";
import { settings } from "../settings/store.server";

export interface WaysToPay {
  canPayOnline: boolean;
  instructions: string | null;
  /** Paying it opens the time that it buys. */
  isPurchase: boolean;
}

/** Whether Stripe would take what is outstanding. */
export function isPayableOnline({
  outstandingCents,
  currency,
}: Pick<Order, "outstandingCents" | "currency">): boolean {
  return (
    isStripeConfigured() &&
    outstandingCents >= stripeMinimum(currency) &&
    outstandingCents <= stripeMaximum(currency)
  );
}

/** An invoice keeps the instructions that it was issued with. Today's serve only where there is no other way. */
export function waysToPay(
  order: Order,
  invoice: Pick<BillingDocument, "instructions"> | undefined,
): WaysToPay {
  const canPayOnline = isPayableOnline(order);
  const lastResort = canPayOnline ? null : settings().billing.invoiceInstructions;
  return {
    canPayOnline,
    instructions: invoice?.instructions ?? lastResort,
    isPurchase: order.origin === "shop" && !order.isOnTerms,
  };
}
