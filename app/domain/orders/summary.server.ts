import type { DocumentKind, Prisma } from "~/platform/db/client.server";
import { sum } from "../basics/numbers";
import { documentNumber } from "../documents/document";
import { soleItem } from "./item.server";
import { type OrderStanding, orderStanding } from "./labels";
import { PENDING_BANK_PAYMENTS } from "./open-orders.server";

export interface DocumentLink {
  id: string;
  kind: DocumentKind;
  number: string;
}

export interface ClientOrder {
  id: string;
  productName: string;
  service: string;
  minutes: number;
  priceCents: number;
  isTest: boolean;
  createdAt: string;
  /** The last day to pay its invoice, for a client on terms. */
  dueOn: string | null;
  standing: OrderStanding;
  documents: DocumentLink[];
}

export const ORDER_BOOKS = {
  lines: true,
  attempts: PENDING_BANK_PAYMENTS,
  payments: { include: { refunds: true } },
  documents: { orderBy: { kind: "asc" } },
} satisfies Prisma.OrderInclude;

export type OrderWithBooks = Prisma.OrderGetPayload<{ include: typeof ORDER_BOOKS }>;

export function clientOrder(order: OrderWithBooks): ClientOrder {
  // Returning a duplicate payment leaves the order paid in full.
  const refunds = order.payments.find((payment) => payment.settlesOrder)?.refunds ?? [];
  const applied = refunds.filter((refund) => refund.appliedAt);
  const { productName, service, minutes } = soleItem(order);
  return {
    id: order.id,
    productName,
    service,
    minutes,
    priceCents: order.priceCents,
    isTest: order.isTest,
    createdAt: order.createdAt.toISOString(),
    dueOn: order.dueOn,
    standing: orderStanding({
      ...order,
      refundedCents: sum(applied.map((refund) => refund.amountCents)),
      isProcessing: order.attempts.length > 0,
    }),
    documents: order.documents.map((document) => ({
      id: document.id,
      kind: document.kind,
      number: documentNumber(document),
    })),
  };
}
