import type { ReactNode } from "react";
import { formatHours } from "~/domain/basics/format";
import type { ShownProject } from "~/domain/reports/work/projects.server";
import { warningFor } from "~/domain/work/budget";
import { Badge } from "../kit/badge";
import { Progress } from "../kit/progress";

/** Used against budget, for staff and for the client. */
export function BudgetMeter({ project }: { project: ShownProject }): ReactNode {
  const { name, usedMinutes, budgetMinutes } = project;
  if (!budgetMinutes)
    return <p className="text-sm text-muted">{formatHours(usedMinutes)} used, with no budget</p>;

  const warning = warningFor(project);
  const over = usedMinutes - budgetMinutes;
  return (
    <div className="grid min-w-40 flex-1 gap-1.5 text-left text-sm">
      <Progress label={`Budget of ${name}`} value={usedMinutes} max={budgetMinutes} />
      <p className="flex flex-wrap items-center justify-between gap-x-3 gap-y-1 text-muted">
        {formatHours(usedMinutes)} of {formatHours(budgetMinutes)} used
        {warning === 80 && (
          <Badge tone="orange">{Math.floor((usedMinutes * 100) / budgetMinutes)}% of budget</Badge>
        )}
        {warning === 100 && (
          <Badge tone="red">
            {over > 0 ? `${formatHours(over)} over budget` : "Budget used up"}
          </Badge>
        )}
      </p>
    </div>
  );
}
