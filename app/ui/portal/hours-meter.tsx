import type { ReactNode } from "react";
import { formatHours } from "~/domain/basics/format";
import { describeSplit, type TimeSplit, wholeOf } from "~/domain/ledger/lot";
import { Progress } from "../kit/progress";

interface HoursMeterProps {
  name: string;
  figures: TimeSplit;
}

export function HoursMeter({ name, figures }: HoursMeterProps): ReactNode {
  const { availableMinutes, usedMinutes } = figures;
  return (
    <div className="grid gap-2 text-sm text-muted">
      <p>
        <span className="mr-1 font-display text-2xl font-semibold text-ink tabular-nums">
          {formatHours(availableMinutes)}
        </span>{" "}
        available
      </p>
      <Progress label={`${name} time used`} value={usedMinutes} max={wholeOf(figures)} />
      <p>{describeSplit(figures)}</p>
    </div>
  );
}
