import { db, type DocumentKind, type OrderStatus, type Prisma } from "~/platform/db/client.server";
import { documentNumber } from "../orders/documents";
import { type Paged, paginate } from "../paging";
import { sum } from "../reports/monthly";
import { revenueCents } from "../reports/revenue.server";
import { type OrderStanding, orderStanding } from "./labels";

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
  standing: OrderStanding;
  documents: DocumentLink[];
}

export const ORDER_BOOKS = {
  attempts: { where: { status: "processing" }, select: { id: true } },
  payments: { include: { refunds: true } },
  documents: { orderBy: { kind: "asc" } },
} satisfies Prisma.OrderInclude;

export type OrderWithBooks = Prisma.OrderGetPayload<{ include: typeof ORDER_BOOKS }>;

export function clientOrder(order: OrderWithBooks): ClientOrder {
  // Returning a duplicate payment leaves the order paid in full.
  const refunds = order.payments.find((payment) => payment.settlesOrder)?.refunds ?? [];
  const applied = refunds.filter((refund) => refund.appliedAt);
  return {
    id: order.id,
    productName: order.productName,
    service: order.service,
    minutes: order.minutes,
    priceCents: order.priceCents,
    isTest: order.isTest,
    createdAt: order.createdAt.toISOString(),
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

export interface Billing {
  orders: Paged<ClientOrder>;
  spentCents: number;
  openCents: number;
  orderCount: number;
}

export async function billingOf(
  userId: string,
  { status, page }: { status?: OrderStatus; page: number },
): Promise<Billing> {
  const groups = await db.order.groupBy({
    by: ["status"],
    where: { userId },
    _count: true,
    _sum: { priceCents: true },
  });
  const listed = groups.filter((group) => !status || group.status === status);
  const orders = await paginate(page, sum(listed.map((group) => group._count)), async (window) => {
    const rows = await db.order.findMany({
      where: { userId, status },
      include: ORDER_BOOKS,
      orderBy: [{ createdAt: "desc" }, { id: "desc" }],
      ...window,
    });
    return rows.map(clientOrder);
  });
  return {
    orders,
    spentCents: await revenueCents(userId),
    openCents: groups.find((group) => group.status === "open")?._sum.priceCents ?? 0,
    orderCount: sum(groups.map((group) => group._count)),
  };
}
