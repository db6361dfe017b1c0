import { db } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { type Paged, paginate } from "../basics/paging";
import { orderScope } from "../orders/books.server";
import { type ClientOrder, clientOrder, ORDER_BOOKS } from "../orders/summary.server";
import { type PeriodUse, usesOfPeriods } from "../periods/use.server";
import { businessDate } from "../settings/books.server";
import { overageByPeriod } from "../work/overage.server";
import { findRetainer } from "./find.server";

export interface ListedPeriod extends PeriodUse {
  id: string;
  isRunning: boolean;
  overageMinutes: number;
  /** Null for a role without prices, and for a client while it is a draft. */
  order: ClientOrder | null;
}

/** The latest first. */
export async function listPeriods(
  actor: Principal,
  retainerId: string,
  page: number,
): Promise<Paged<ListedPeriod>> {
  const { clientId } = await findRetainer(db, { actor, retainerId }, "hours.read");
  const where = { retainerId };
  return paginate(page, await db.retainerPeriod.count({ where }), async (window) => {
    const periods = await db.retainerPeriod.findMany({
      where,
      orderBy: { startsOn: "desc" },
      ...window,
    });
    const days = { startsOn: periods.at(-1)?.startsOn ?? "", endsOn: periods[0]?.endsOn ?? "" };
    const overage = await overageByPeriod(db, clientId, days);
    const orders = can(actor, "orders.read")
      ? await db.order.findMany({
          where: {
            id: { in: periods.map(({ orderId }) => orderId) },
            ...orderScope(actor, "orders.read"),
          },
          include: ORDER_BOOKS,
        })
      : [];

    return (await usesOfPeriods(db, periods)).map((use) => {
      const order = orders.find(({ id }) => id === use.orderId);
      return {
        ...use,
        id: use.orderId,
        isRunning: use.endsOn >= businessDate(),
        overageMinutes: overage.get(use.orderId) ?? 0,
        order: order ? clientOrder(order) : null,
      };
    });
  });
}
