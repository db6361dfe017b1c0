import type Stripe from "stripe";
import type { Order, Payment, Tx } from "~/platform/db/client.server";
import { STRIPE } from "../access/principal";
import { raiseFlag } from "../audit/flags.server";
import { recordAudit } from "../audit/record.server";
import { formatMoney } from "../basics/format";
import { adminOrderPath } from "../orders/paths";
import { bookingTime } from "../settings/books.server";

const SEPARATOR = " · ";

/** Money that Stripe took, through Checkout or from a saved card. */
export interface Taking {
  details: Pick<Payment, "amountCents" | "checkoutSessionId" | "paymentIntentId" | "livemode">;
  currency: string;
  metadata: Stripe.Metadata | null;
  /** What the payer typed on Stripe's page. */
  email?: string | null;
}

interface StrayPayment {
  taking: Taking;
  order: Order | null;
  /** Why it settles nothing, such as "for an order that was cancelled". */
  objection: string;
}

export function strayPaymentFlag(payment: { id: string }): string {
  return `stray-payment:${payment.id}`;
}

/** Who paid and for what, as far as Stripe knows, for a payment whose order is unknown here. */
function writeClues({ metadata, email }: Taking): string | null {
  const buyer = metadata?.buyer ?? email;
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

/** Whether it paid a bill, and so must not be made a purchase of hours. */
export function paidAnInvoice(reference: string | null): boolean {
  const { product } = readClues(reference);
  return product === "invoice" || product === "afterwards";
}

/** After a restore, the renewal job will make the invoice of a retainer that it still knows. */
async function awaitedPeriodOf(tx: Tx, { metadata }: Taking): Promise<string | null> {
  const { retainerId: id, periodStartsOn } = metadata ?? {};
  const isAwaited = id && periodStartsOn && (await tx.retainer.count({ where: { id } }));
  return isAwaited ? `${id}/${periodStartsOn}` : null;
}

/** Money that arrived but cannot settle an order is recorded, and flagged for the admin. */
export async function recordStrayPayment(
  tx: Tx,
  { taking, objection, ...stray }: StrayPayment,
): Promise<void> {
  // A draft can still be deleted, so it holds no money.
  const order = stray.order?.status === "draft" ? null : stray.order;
  const payment = await tx.payment.create({
    data: {
      ...taking.details,
      orderId: order?.id,
      method: "stripe",
      currency: taking.currency,
      reference: order ? null : writeClues(taking),
      awaitedPeriod: order ? null : await awaitedPeriodOf(tx, taking),
      settlesOrder: false,
      isTest: order?.isTest ?? taking.metadata?.test === "true",
      receivedAt: bookingTime(),
    },
  });
  const took = `Stripe took ${formatMoney(payment.amountCents, payment.currency)}`;
  const message = payment.awaitedPeriod
    ? `${took} for a retainer's period that has no invoice here yet. It goes to that invoice by itself, once that is issued.`
    : `${took} ${objection}. No minutes were granted.`;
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
