import type { ReactNode } from "react";
import { formatDate, formatHours } from "~/domain/basics/format";
import type { RetainerOverview } from "~/domain/retainers/overview.server";
import { Badge } from "../kit/badge";
import { Card, Facts } from "../kit/card";
import { Progress } from "../kit/progress";
import { StatGrid, StatTile } from "../kit/stat-tile";

type Shown = { retainer: RetainerOverview };

/** Use so far, in the room of a table's cell. */
export function UseMeter({ retainer: { name, period, overageMinutes } }: Shown): ReactNode {
  const overage = overageMinutes > 0 && (
    <Badge tone="orange">{formatHours(overageMinutes)} overage</Badge>
  );
  if (!period) return overage || <span className="text-sm text-muted">No period is running</span>;

  const minutes = period.usedMinutes + period.leftMinutes;
  return (
    <div className="grid min-w-40 flex-1 gap-1.5 text-left text-sm">
      <Progress label={`Use of ${name}`} value={period.usedMinutes} max={minutes} />
      <p className="flex flex-wrap items-center justify-between gap-x-3 gap-y-1 text-muted">
        {formatHours(period.usedMinutes)} of {formatHours(minutes)} used
        {overage}
      </p>
    </div>
  );
}

/** Nothing outside a period. */
export function PeriodTiles({ retainer: { period, overageMinutes } }: Shown): ReactNode {
  if (!period) return null;
  const { includedMinutes, carriedInMinutes, usedMinutes, leftMinutes, bookedMinutes } = period;
  return (
    <StatGrid>
      <StatTile
        label="This Period"
        value={formatHours(includedMinutes + carriedInMinutes)}
        note={
          carriedInMinutes > 0
            ? `With ${formatHours(carriedInMinutes)} carried over`
            : "Nothing was carried over"
        }
      />
      <StatTile
        label="Used"
        value={formatHours(usedMinutes)}
        note={`Since ${formatDate(period.startsOn)}`}
      />
      <StatTile
        label="Left"
        value={formatHours(leftMinutes)}
        note={
          bookedMinutes > 0
            ? `${formatHours(bookedMinutes)} of it is booked`
            : `The period ends on ${formatDate(period.endsOn)}`
        }
      />
      <StatTile label="Overage" value={formatHours(overageMinutes)} note="Not yet invoiced" />
    </StatGrid>
  );
}

export function ExpiringHours({ retainer: { expiring } }: Shown): ReactNode {
  if (expiring.length === 0) return null;
  return (
    <Card
      title="When Hours Expire"
      description="Unless they are used or booked first. The earliest are used first."
    >
      <Facts
        facts={expiring.map(({ lastDay, minutes }) => [
          `After ${formatDate(lastDay)}`,
          formatHours(minutes),
        ])}
      />
    </Card>
  );
}
