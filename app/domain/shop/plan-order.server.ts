import { now } from "~/platform/clock";
import type { Order, Plan, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { ANY_SERVICE } from "../catalog/services";
import { createOrder } from "../orders/create.server";
import { retainerTerms } from "../periods/terms";
import type { Sale } from "../reconciliation/match-payment.server";
import { businessDate } from "../settings/books.server";

export interface PlanSale extends Sale {
  plan: Omit<Plan, "withdrawnAt">;
}

/**
 * Freezes a plan's terms in a retainer that waits for its first payment, and orders that month.
 * It is paid by invoice until a card is saved for it.
 */
export async function createPlanOrder(
  tx: Tx,
  actor: Principal,
  { plan, ...sale }: PlanSale,
): Promise<Order> {
  const today = businessDate();
  const retainer = await tx.retainer.create({
    data: {
      ...retainerTerms(plan),
      clientId: sale.clientId,
      planId: plan.id,
      name: plan.name,
      isPending: true,
      startsOn: today,
      renewsOn: today,
      createdAt: now(),
    },
  });
  return createOrder(tx, actor, {
    ...sale,
    period: { retainerId: retainer.id, periodStartsOn: today },
    kind: "plan",
    service: plan.service ?? ANY_SERVICE,
    product: null,
    productName: `${plan.name}, first month`,
    minutes: plan.minutes,
  });
}
