export const PLANS_PATH = "/admin/retainers/plans";

/** Where a buyer reads a plan's terms, and orders it. */
export function confirmPlanPath(planId: string): string {
  return `/consultant/confirm-order?plan=${encodeURIComponent(planId)}`;
}
