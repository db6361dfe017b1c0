import { db, type PaymentMethod, type Prisma } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { CLIENT_COLUMNS, type ClientLabel, labelClient } from "../accounts/client-label";
import { countLimit, type Paged, paginate } from "../basics/paging";
import { parseDocumentNumber } from "../documents/document";
import { ofClients } from "../search/shortlist.server";
import { AWAITING_BANK, OWED, UNFINISHED_CHECKOUT } from "./open-orders.server";
import { type ClientOrder, clientOrder, ORDER_BOOKS } from "./summary.server";

export const ORDER_FILTERS = [
  "open",
  "processing",
  "unfinished",
  "paid",
  "refunded",
  "disputed",
  "cancelled",
] as const;

type OrderFilter = (typeof ORDER_FILTERS)[number];

export interface OrderQuery {
  search: string;
  status?: OrderFilter;
  method?: PaymentMethod;
  service?: string;
  page: number;
}

export interface ListedOrder extends ClientOrder {
  method: PaymentMethod;
  isDisputed: boolean;
  client: ClientLabel;
}

export const ADMIN_ORDER = {
  ...ORDER_BOOKS,
  payments: {
    include: { refunds: { orderBy: { id: "asc" } }, disputes: true },
    orderBy: { id: "asc" },
  },
  client: CLIENT_COLUMNS,
} satisfies Prisma.OrderInclude;

export function listedOrder(
  order: Prisma.OrderGetPayload<{ include: typeof ADMIN_ORDER }>,
): ListedOrder {
  const { client, method, payments } = order;
  return {
    ...clientOrder(order),
    method,
    isDisputed: payments.some(({ disputes }) => disputes.some(({ status }) => status === "open")),
    client: labelClient(client),
  };
}

function onlyOrder(record: { orderId: string | null } | null): Prisma.OrderWhereInput {
  return { id: record?.orderId ?? "" };
}

/** A document's number, an order's id or Stripe's id of a payment is looked up, else a client. */
async function matching(search: string): Promise<Prisma.OrderWhereInput> {
  const typed = parseDocumentNumber(search);
  if (typed?.series) {
    const series_number = { series: typed.series, number: typed.number };
    return onlyOrder(await db.billingDocument.findUnique({ where: { series_number } }));
  }
  if (/^(pi|cs)_\w+$/.test(search)) {
    const OR = [{ paymentIntentId: search }, { checkoutSessionId: search }];
    return onlyOrder(await db.payment.findFirst({ where: { OR } }));
  }
  if (/^[\da-f-]{36}$/i.test(search)) return { id: search.toLowerCase() };
  return search ? ofClients(search) : {};
}

async function withStatus(status: OrderFilter | undefined): Promise<Prisma.OrderWhereInput> {
  if (status === "open") return OWED;
  if (status === "processing") return AWAITING_BANK;
  if (status === "unfinished") return UNFINISHED_CHECKOUT;
  if (status === "refunded") {
    return { payments: { some: { refunds: { some: { appliedAt: { not: null } } } } } };
  }
  if (status !== "disputed") return { status };
  const disputes = await db.dispute.findMany({
    where: { status: "open" },
    select: { payment: { select: { orderId: true } } },
  });
  return { id: { in: disputes.flatMap(({ payment }) => payment.orderId ?? []) } };
}

export async function listOrders(actor: Principal, query: OrderQuery): Promise<Paged<ListedOrder>> {
  authorize(actor, "orders.read");
  const { search, status, method, service, page } = query;
  const where = {
    AND: [await matching(search), await withStatus(status)],
    method,
    lines: service ? { some: { service } } : undefined,
  };
  const orderBy = [{ createdAt: "desc" as const }, { id: "desc" as const }];
  const total = await db.order.count({ where, orderBy, take: countLimit(page) });
  return paginate(page, total, async (window) => {
    const orders = await db.order.findMany({
      where,
      include: ADMIN_ORDER,
      orderBy,
      ...window,
    });
    return orders.map(listedOrder);
  });
}
