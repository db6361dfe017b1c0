import { SYSTEM } from "~/domain/access/principal";
import { addPlan, type PlanDetails } from "~/domain/shop/plans.server";

export const GROWTH_PLAN: PlanDetails = {
  name: "Growth",
  description: "For a site that changes every week.",
  service: null,
  feeCents: 120_000,
  minutes: 600,
  overageRateCents: 18_000,
  rolloverMonths: 1,
  rolloverCapMinutes: 300,
};

/** Puts a plan in the shop, and returns its id. */
export function offerPlan(details: Partial<PlanDetails> = {}): Promise<string> {
  return addPlan(SYSTEM, { ...GROWTH_PLAN, ...details });
}
