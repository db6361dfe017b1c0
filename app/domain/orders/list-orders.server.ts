import { type CreditKind, db, type PaymentMethod, type Prisma } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { CLIENT_COLUMNS, type ClientLabel, labelClient } from "../accounts/client-label";
import { countLimit, type Paged, paginate } from "../basics/paging";
import { parseDocumentNumber } from "../documents/parse-number.server";
import { ofClients } from "../search/shortlist.server";
import { businessDate } from "../settings/books.server";
import { isCreditedInFull } from "./books";
import { NOT_A_QUOTE, REFUND_APPLIED } from "./books.server";
import { AWAITING_BANK, OWED, UNFINISHED_CHECKOUT } from "./open-orders.server";
import { type ClientOrder, clientOrder, ORDER_BOOKS } from "./summary.server";

export const ORDER_FILTERS = [
  "draft",
  "open",
  "part-paid",
  "overdue",
  "processing",
  "unfinished",
  "paid",
  "refunded",
  "credited",
  "written-off",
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
    include: { refunds: { orderBy: { id: "asc" } }, disputes: true, taxCorrections: true },
    orderBy: { id: "asc" },
  },
  client: CLIENT_COLUMNS,
} satisfies Prisma.OrderInclude;

/** What a payment's card shows. */
export const ADMIN_PAYMENT = {
  ...ADMIN_ORDER.payments.include,
  fees: { omit: { paymentId: true, readAt: true }, orderBy: { countsOn: "asc" } },
} satisfies Prisma.PaymentInclude;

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
async function ordersMatching(search: string): Promise<Prisma.OrderWhereInput> {
  const typed = await parseDocumentNumber(db, search);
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

function withCreditOf(kind?: CreditKind): Prisma.OrderWhereInput {
  return { credits: { some: { kind, reversedAt: null } } };
}

/** Of the few paid orders that match, those that credit notes cover in full. */
async function paidAndCredited(where: Prisma.OrderWhereInput): Promise<Prisma.OrderWhereInput> {
  const orders = await db.order.findMany({
    where: { ...where, status: "paid" },
    select: { id: true, priceCents: true, credits: true },
  });
  return { id: { in: orders.filter(isCreditedInFull).map(({ id }) => id) } };
}

const WRITTEN_OFF = withCreditOf("write_off");
const WITHDRAWN = withCreditOf("cancellation");

async function withStatus(status: OrderFilter | undefined): Promise<Prisma.OrderWhereInput> {
  if (status === "open") return OWED;
  if (status === "part-paid") return { ...OWED, payments: { some: { settlesOrder: true } } };
  if (status === "overdue") return { ...OWED, dueOn: { lt: businessDate() } };
  if (status === "credited") {
    const unpaid: Prisma.OrderWhereInput = {
      status: "cancelled",
      ...withCreditOf(),
      NOT: [WRITTEN_OFF, WITHDRAWN],
    };
    return { OR: [unpaid, await paidAndCredited({ outstandingCents: { lt: 0 } })] };
  }
  if (status === "written-off")
    return { ...WRITTEN_OFF, NOT: [{ status: "open" }, await paidAndCredited(WRITTEN_OFF)] };
  if (status === "cancelled")
    return { status, OR: [{ NOT: withCreditOf() }, WITHDRAWN], NOT: WRITTEN_OFF };
  if (status === "processing") return AWAITING_BANK;
  if (status === "unfinished") return UNFINISHED_CHECKOUT;
  if (status === "refunded") {
    return { payments: { some: { refunds: { some: REFUND_APPLIED } } } };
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
    AND: [await ordersMatching(search), await withStatus(status)],
    ...NOT_A_QUOTE,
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
