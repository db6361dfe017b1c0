import type Stripe from "stripe";
import { now } from "~/platform/clock";
import type { Order, Tx } from "~/platform/db/client.server";
import { stripeId } from "~/platform/stripe.server";
import { STRIPE } from "../access/principal";
import { raiseFlag } from "../audit/flags.server";
import { recordAudit } from "../audit/record.server";
import { formatMoney } from "../basics/format";
import { adminOrderPath } from "../orders/paths";

const SEPARATOR = " · ";

interface StrayPayment {
  checkout: Stripe.Checkout.Session;
  order: Order | null;
  /** Why it settles nothing, such as "for an order that was cancelled". */
  objection: string;
}

export function strayPaymentFlag(payment: { id: string }): string {
  return `stray-payment:${payment.id}`;
}

/** Who paid and for what, as far as Stripe knows, for a payment whose order is unknown here. */
function writeClues({ metadata, customer_details }: Stripe.Checkout.Session): string | null {
  const buyer = metadata?.buyer ?? customer_details?.email;
  return [buyer, metadata?.service, metadata?.product].filter(Boolean).join(SEPARATOR) || null;
}

export function readClues(reference: string | null): {
  buyer?: string;
  service?: string;
  product?: string;
} {
  const [buyer, service, product] = reference?.split(SEPARATOR) ?? [];
  return { buyer, service, product };
}

/** Money that arrived but cannot settle an order is recorded, and flagged for the admin. */
export async function recordStrayPayment(
  tx: Tx,
  { checkout, order, objection }: StrayPayment,
): Promise<void> {
  const payment = await tx.payment.create({
    data: {
      orderId: order?.id,
      method: "stripe",
      checkoutSessionId: checkout.id,
      paymentIntentId: stripeId(checkout.payment_intent),
      amountCents: checkout.amount_total ?? 0,
      currency: checkout.currency ?? "usd",
      reference: order ? null : writeClues(checkout),
      settlesOrder: false,
      livemode: checkout.livemode,
      isTest: order?.isTest ?? checkout.metadata?.test === "true",
      receivedAt: now(),
    },
  });
  const message = `Stripe took ${formatMoney(payment.amountCents)} ${objection}. No minutes were granted.`;
  await raiseFlag(tx, {
    key: strayPaymentFlag(payment),
    topic: "payment",
    message,
    path: adminOrderPath(order?.id),
  });
  await recordAudit(tx, {
    actor: STRIPE,
    action: "payment.flagged",
    summary: message,
    clientId: order?.clientId,
    subjectId: payment.id,
  });
}
