/** The owner's list of codes, and of the orders that used one. */
import { db, type DiscountCode } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { sum } from "../basics/numbers";
import { type Paged, paginate } from "../basics/paging";
import { serviceName } from "../catalog/store.server";
import { ADMIN_ORDER, type ListedOrder, listedOrder } from "../orders/list-orders.server";
import { businessDate } from "../settings/books.server";
import { type CodeTerms, codeTerms } from "./code";
import { readCode } from "./manage.server";
import { countUses, IS_A_USE } from "./uses.server";

export type CodeStanding = "active" | "not started" | "ended" | "used up" | "archived";

export interface ListedCode extends Omit<CodeTerms, "services"> {
  id: string;
  /** Null for all. */
  serviceNames: string[] | null;
  uses: number;
  standing: CodeStanding;
}

function standingOf(code: DiscountCode, uses: number): CodeStanding {
  const today = businessDate();
  if (code.archivedAt) return "archived";
  if (code.endsOn && code.endsOn < today) return "ended";
  if (uses >= (code.maxUses ?? Infinity)) return "used up";
  return code.startsOn && code.startsOn > today ? "not started" : "active";
}

function listedCode(row: DiscountCode, uses = 0): ListedCode {
  const { services, ...terms } = codeTerms(row);
  const serviceNames = services?.map(serviceName) ?? null;
  return { ...terms, id: row.id, serviceNames, uses, standing: standingOf(row, uses) };
}

/** The newest first, and archived ones last. */
export async function listCodes(actor: Principal, page: number): Promise<Paged<ListedCode>> {
  authorize(actor, "site.manage");
  return paginate(page, await db.discountCode.count(), async (window) => {
    const codes = await db.discountCode.findMany({
      orderBy: [{ archivedAt: { sort: "desc", nulls: "first" } }, { id: "desc" }],
      ...window,
    });
    const uses = await countUses(db, codes);
    return codes.map((code) => listedCode(code, uses.get(code.id)));
  });
}

export interface CodeUse extends ListedOrder {
  discountCents: number;
}

export interface CodeUses {
  code: string;
  /** What all its uses took off, before tax. */
  discountCents: number;
  orders: Paged<CodeUse>;
}

/** The newest first. */
export async function listUses(actor: Principal, id: string, page: number): Promise<CodeUses> {
  const { code } = await readCode(actor, id);
  const where = { discountCodeId: id, ...IS_A_USE };
  const { _sum } = await db.orderLine.aggregate({
    where: { order: where },
    _sum: { discountCents: true },
  });
  const orders = await paginate(page, await db.order.count({ where }), async (window) => {
    const orderBy = { id: "desc" } as const;
    const rows = await db.order.findMany({ where, include: ADMIN_ORDER, orderBy, ...window });
    return rows.map((order) => ({
      ...listedOrder(order),
      discountCents: sum(order.lines.map(({ discountCents }) => discountCents)),
    }));
  });
  return { code, discountCents: _sum.discountCents ?? 0, orders };
}
