/** For the first payment of a plan whose order a restore has lost. */
import { db } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { found } from "../basics/errors";
import { formatMoney } from "../basics/format";
import { PAGE_SIZE } from "../basics/paging";
import { matchToNewOrder, type PaymentMatch } from "../reconciliation/match-payment.server";
import { createPlanOrder } from "./plan-order.server";

/** Withdrawn ones too, since the payment is older than today's offer. */
export async function plansToMatch(actor: Principal): Promise<{ value: string; label: string }[]> {
  authorize(actor, "payments.manage");
  const plans = await db.plan.findMany({
    orderBy: [{ withdrawnAt: { sort: "desc", nulls: "first" } }, { feeCents: "asc" }],
    take: PAGE_SIZE,
  });
  return plans.map(({ id, name, feeCents }) => ({
    value: id,
    label: `${name} (${formatMoney(feeCents)} a month)`,
  }));
}

/** The retainer begins today, with the fee that was paid and the plan's other terms. Returns the order's id. */
export async function matchToPlan(match: PaymentMatch & { planId: string }): Promise<string> {
  return matchToNewOrder(match, async (tx, sale) => {
    const plan = found(await tx.plan.findUnique({ where: { id: match.planId } }), "plan");
    return createPlanOrder(tx, match.actor, {
      ...sale,
      plan: { ...plan, feeCents: sale.price.netCents },
    });
  });
}
