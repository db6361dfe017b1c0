import { db, type OrderStatus, type Prisma } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { scopeWithin } from "../access/scope";
import { type Paged, paginate } from "../basics/paging";
import { NEVER_INVOICED, OWED } from "../orders/open-orders.server";
import { type ClientOrder, clientOrder, ORDER_BOOKS } from "../orders/summary.server";
import { revenueCents } from "./revenue.server";

/** Neither a test nor a checkout that came to nothing. */
const STANDING_ORDER: Prisma.OrderWhereInput = {
  isTest: false,
  NOT: { ...NEVER_INVOICED, status: "cancelled" },
};

export interface Billing {
  orders: Paged<ClientOrder>;
  spentCents: number;
  openCents: number;
  orderCount: number;
}

export async function billingOf(
  actor: Principal,
  clientId: string,
  { status, page }: { status?: OrderStatus; page: number },
): Promise<Billing> {
  const scope = scopeWithin(actor, "orders.read", clientId);
  const where = { ...scope, ...(status === "open" ? OWED : { status }) };
  const orders = await paginate(page, await db.order.count({ where }), async (window) => {
    const rows = await db.order.findMany({
      where,
      include: ORDER_BOOKS,
      orderBy: [{ createdAt: "desc" }, { id: "desc" }],
      ...window,
    });
    return rows.map(clientOrder);
  });
  const owed = await db.order.aggregate({
    _sum: { priceCents: true },
    where: { ...scope, ...OWED },
  });
  return {
    orders,
    spentCents: await revenueCents(clientId),
    openCents: owed._sum.priceCents ?? 0,
    orderCount: await db.order.count({ where: { ...scope, ...STANDING_ORDER } }),
  };
}
