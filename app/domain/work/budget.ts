/** The shares of a budget, in percent, at which a project warns. */
const WARNINGS = [100, 80] as const;

export interface BudgetUse {
  usedMinutes: number;
  budgetMinutes: number | null;
}

/** The highest warning that a project has reached, or 0. */
export function warningFor({ usedMinutes, budgetMinutes }: BudgetUse): 0 | 80 | 100 {
  if (!budgetMinutes) return 0;
  return WARNINGS.find((percent) => usedMinutes * 100 >= budgetMinutes * percent) ?? 0;
}
