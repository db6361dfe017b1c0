import type { ReactNode } from "react";
import { formatHours } from "~/domain/format";
import type { LotFigures } from "~/domain/ledger/lot";
import { Progress } from "../kit/progress";

interface HoursMeterProps {
  name: string;
  figures: LotFigures & { availableMinutes: number };
}

export function HoursMeter({ name, figures }: HoursMeterProps): ReactNode {
  const { availableMinutes, usedMinutes, totalMinutes, reservedMinutes } = figures;
  return (
    <div className="grid gap-2 text-sm text-muted">
      <p>
        <span className="mr-1 font-display text-2xl font-semibold text-ink tabular-nums">
          {formatHours(availableMinutes)}
        </span>{" "}
        available
      </p>
      <Progress label={`${name} time used`} value={usedMinutes} max={totalMinutes} />
      <p>
        {formatHours(usedMinutes)} of {formatHours(totalMinutes)} used
        {reservedMinutes > 0 && ` · ${formatHours(reservedMinutes)} reserved`}
      </p>
    </div>
  );
}
