import { db, type OrderStatus, type Prisma } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { scopeWithin } from "../access/scope";
import { type Paged, paginate } from "../basics/paging";
import { orderScope } from "../orders/books.server";
import { NEVER_INVOICED, OWED } from "../orders/open-orders.server";
import { type ClientOrder, clientOrder, ORDER_BOOKS } from "../orders/summary.server";
import { revenueCents } from "./revenue.server";

/** Not a test, a draft or a checkout that came to nothing. */
const STANDING_ORDER: Prisma.OrderWhereInput = {
  isTest: false,
  status: { not: "draft" },
  NOT: { ...NEVER_INVOICED, status: "cancelled" },
};

export interface Billing {
  orders: Paged<ClientOrder>;
  spentCents: number;
  openCents: number;
  orderCount: number;
}

interface BillingQuery {
  status?: OrderStatus;
  page: number;
  /** For a summary, which shows fewer orders than a page holds. */
  most?: number;
}

export async function billingOf(
  actor: Principal,
  clientId: string,
  { status, page, most }: BillingQuery,
): Promise<Billing> {
  const scope = {
    ...scopeWithin(actor, "orders.read", clientId),
    AND: orderScope(actor, "orders.read"),
  };
  const where = { ...scope, ...(status === "open" ? OWED : { status }) };
  const orders = await paginate(page, await db.order.count({ where }), async (window) => {
    const rows = await db.order.findMany({
      where,
      include: ORDER_BOOKS,
      orderBy: [{ createdAt: "desc" }, { id: "desc" }],
      skip: window.skip,
      take: most ?? window.take,
    });
    return rows.map(clientOrder);
  });
  const owed = await db.order.aggregate({
    _sum: { outstandingCents: true },
    where: { ...scope, ...OWED },
  });
  return {
    orders,
    spentCents: await revenueCents(clientId),
    openCents: owed._sum.outstandingCents ?? 0,
    orderCount: await db.order.count({ where: { ...scope, ...STANDING_ORDER } }),
  };
}
