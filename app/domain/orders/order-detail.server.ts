import {
  type BillingDocument,
  db,
  type Order,
  type Payment,
  type Refund,
} from "~/platform/db/client.server";
import { isStripeConfigured } from "~/platform/stripe.server";
import type { Principal } from "../access/principal";
import { scopeOf } from "../access/scope";
import { found } from "../basics/errors";
import { formatHours } from "../basics/format";
import type { Party } from "../documents/document";
import { settings } from "../settings/store.server";
import { METHOD_NAMES, REFUND_NAMES } from "./labels";
import { type ClientOrder, clientOrder, ORDER_BOOKS, type OrderWithBooks } from "./summary.server";

export interface Transfer {
  id: string;
  at: string;
  label: string;
  note: string | null;
  /** Negative for money returned. */
  cents: number;
  currency: string;
}

interface WaysToPay {
  canPayOnline: boolean;
  instructions: string | null;
  /** False for the bill of a pay-afterwards session. */
  isPurchase: boolean;
}

export interface OrderDetail extends ClientOrder {
  transfers: Transfer[];
  billedTo: Party | null;
  /** Set while the order can be paid. */
  payment: WaysToPay | null;
}

function paymentTransfer(payment: Payment): Transfer {
  return {
    id: payment.id,
    at: payment.receivedAt.toISOString(),
    label: METHOD_NAMES[payment.method],
    note: payment.settlesOrder ? payment.reference : "Not applied to this order",
    cents: payment.amountCents,
    currency: payment.currency,
  };
}

function refundNote({ appliedAt, minutesRemoved }: Refund): string | null {
  if (!appliedAt) return "Being processed";
  return minutesRemoved > 0 ? `${formatHours(minutesRemoved)} removed from your balance` : null;
}

function refundTransfer(refund: Refund, currency: string): Transfer {
  return {
    id: refund.id,
    at: refund.createdAt.toISOString(),
    label: REFUND_NAMES[refund.kind],
    note: refundNote(refund),
    cents: -refund.amountCents,
    currency,
  };
}

function transfersOf({ payments }: OrderWithBooks): Transfer[] {
  const transfers = payments.flatMap((payment) => [
    paymentTransfer(payment),
    ...payment.refunds
      .filter(({ status }) => status !== "failed")
      .map((refund) => refundTransfer(refund, payment.currency)),
  ]);
  return transfers.toSorted((a, b) => a.at.localeCompare(b.at));
}

/** An invoice keeps the instructions that it was issued with. */
export function waysToPay(order: Order, invoice: BillingDocument | undefined): WaysToPay {
  const canPayOnline = isStripeConfigured();
  const lastResort = canPayOnline ? null : settings().billing.invoiceInstructions;
  return {
    canPayOnline,
    instructions: invoice?.instructions ?? lastResort,
    isPurchase: order.origin === "shop",
  };
}

export async function orderDetail(actor: Principal, orderId: string): Promise<OrderDetail> {
  const order = found(
    await db.order.findUnique({
      where: { id: orderId, ...scopeOf(actor, "orders.read") },
      include: ORDER_BOOKS,
    }),
    "order",
  );
  const summary = clientOrder(order);
  const isPayable = order.status === "open" && summary.standing !== "processing";
  return {
    ...summary,
    transfers: transfersOf(order),
    billedTo: (order.documents.at(-1)?.buyer as Party | undefined) ?? null,
    payment: isPayable ? waysToPay(order, order.documents[0]) : null,
  };
}
