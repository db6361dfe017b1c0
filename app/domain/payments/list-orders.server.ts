import { db, type PaymentMethod, type Prisma } from "~/platform/db/client.server";
import { type ClientOrder, clientOrder, ORDER_BOOKS } from "../billing/orders.server";
import { fullName } from "../format";
import { type Paged, paginate } from "../paging";
import { everyWordIn, personPlaces } from "../search";

export const ORDER_FILTERS = ["open", "paid", "refunded", "disputed", "cancelled"] as const;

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
  client: { id: string; name: string; email: string };
}

export const ADMIN_ORDER = {
  ...ORDER_BOOKS,
  payments: {
    include: { refunds: { orderBy: { id: "asc" } }, disputes: true },
    orderBy: { id: "asc" },
  },
  user: { select: { id: true, firstName: true, lastName: true, email: true } },
} satisfies Prisma.OrderInclude;

export function listedOrder(
  order: Prisma.OrderGetPayload<{ include: typeof ADMIN_ORDER }>,
): ListedOrder {
  const { user, method, payments } = order;
  return {
    ...clientOrder(order),
    method,
    isDisputed: payments.some(({ disputes }) => disputes.some(({ status }) => status === "open")),
    client: { id: user.id, name: fullName(user), email: user.email },
  };
}

function onlyOrder(record: { orderId: string | null } | null): Prisma.OrderWhereInput {
  return { id: record?.orderId ?? "" };
}

/** A document's number, an order's id or Stripe's id of a payment is looked up; words are sought. */
async function matching(search: string): Promise<Prisma.OrderWhereInput> {
  const [, series, digits] = /^#?(INV|R|TEST)[- ]?(\d{1,9})$/.exec(search.toUpperCase()) ?? [];
  if (series) {
    const series_number = { series, number: Number(digits) };
    return onlyOrder(await db.billingDocument.findUnique({ where: { series_number } }));
  }
  if (/^(pi|cs)_\w+$/.test(search)) {
    const OR = [{ paymentIntentId: search }, { checkoutSessionId: search }];
    return onlyOrder(await db.payment.findFirst({ where: { OR } }));
  }
  if (/^[\da-f-]{36}$/i.test(search)) return { id: search.toLowerCase() };
  return everyWordIn<Prisma.OrderWhereInput>(search, (text) => [
    { productName: text },
    { user: { OR: personPlaces(text) } },
  ]);
}

function withStatus(status: OrderFilter | undefined): Prisma.OrderWhereInput {
  if (status === "disputed") {
    return { payments: { some: { disputes: { some: { status: "open" } } } } };
  }
  if (status !== "refunded") return { status };
  return { payments: { some: { refunds: { some: { appliedAt: { not: null } } } } } };
}

export async function listOrders(query: OrderQuery): Promise<Paged<ListedOrder>> {
  const { search, status, method, service, page } = query;
  const where = { ...(await matching(search)), ...withStatus(status), method, service };
  return paginate(page, await db.order.count({ where }), async (window) => {
    const orders = await db.order.findMany({
      where,
      include: ADMIN_ORDER,
      orderBy: [{ createdAt: "desc" }, { id: "desc" }],
      ...window,
    });
    return orders.map(listedOrder);
  });
}
