import type { DocumentKind, Prisma } from "~/platform/db/client.server";
import { documentNumber, NUMBER_COLUMNS } from "../documents/document";
import { businessDate } from "../settings/books.server";
import { BOOKS } from "./books.server";
import { itemOf } from "./item.server";
import { type OrderStanding, orderStanding } from "./labels";
import { PENDING_BANK_PAYMENTS } from "./open-orders.server";

export interface DocumentLink {
  id: string;
  kind: DocumentKind;
  number: string;
  /** A receipt for a payment that has been undone. */
  isVoid: boolean;
  totalCents: number;
  issuedAt: string;
}

export interface ClientOrder {
  id: string;
  productName: string;
  /** Null unless its lines name just one. */
  service: string | null;
  minutes: number;
  priceCents: number;
  /** Below zero, money is due back. */
  outstandingCents: number;
  /** An invoice that staff wrote. */
  isWritten: boolean;
  isTest: boolean;
  createdAt: string;
  /** The last day to pay its invoice. */
  dueOn: string | null;
  standing: OrderStanding;
  documents: DocumentLink[];
}

export const ORDER_BOOKS = {
  ...BOOKS,
  attempts: PENDING_BANK_PAYMENTS,
  documents: {
    select: {
      id: true,
      kind: true,
      voidedAt: true,
      totalCents: true,
      issuedAt: true,
      ...NUMBER_COLUMNS,
    },
    orderBy: [{ issuedAt: "asc" }, { id: "asc" }],
  },
} satisfies Prisma.OrderInclude;

export type OrderWithBooks = Prisma.OrderGetPayload<{ include: typeof ORDER_BOOKS }>;

export function clientOrder(order: OrderWithBooks): ClientOrder {
  const { productName, service, minutes } = itemOf(order);
  return {
    id: order.id,
    productName,
    service,
    minutes,
    priceCents: order.priceCents,
    outstandingCents: order.outstandingCents,
    isWritten: order.origin === "written",
    isTest: order.isTest,
    createdAt: order.createdAt.toISOString(),
    dueOn: order.dueOn,
    standing: orderStanding(order, {
      today: businessDate(),
      isProcessing: order.attempts.length > 0,
    }),
    documents: order.documents.map((document) => ({
      id: document.id,
      kind: document.kind,
      number: documentNumber(document),
      isVoid: document.voidedAt !== null,
      totalCents: document.totalCents,
      issuedAt: document.issuedAt.toISOString(),
    })),
  };
}
