import { Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { formatHours, formatMoney } from "~/domain/basics/format";
import { sum } from "~/domain/basics/numbers";
import type { OwedHours } from "~/domain/reports/hours/owed.server";
import { ServiceKey } from "../../charts/legend";
import { Card } from "../../kit/card";
import { EmptyState } from "../../kit/empty-state";

function Breakdown({ owed }: { owed: OwedHours[] }): ReactNode {
  const total = (figure: Exclude<keyof OwedHours, "service">): number =>
    sum(owed.map((row) => row[figure]));
  return (
    <>
      <p className="font-display text-3xl font-semibold tracking-tight tabular-nums">
        {formatHours(total("minutes"))}
      </p>
      <p className="mt-1 text-sm text-muted">
        Worth {formatMoney(total("worthCents"))}, with {formatHours(total("reservedMinutes"))}{" "}
        reserved for sessions.
      </p>
      <dl className="mt-4 text-sm">
        {owed.map(({ service, minutes }) => (
          <div key={service} className="flex justify-between gap-4 border-t py-2.5 last:pb-0">
            <dt>
              <ServiceKey service={service} />
            </dt>
            <dd className="font-medium whitespace-nowrap tabular-nums">{formatHours(minutes)}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

export function OwedHoursCard({ owed }: { owed: OwedHours[] }): ReactNode {
  return (
    <Card title="Prepaid Hours Owed">
      {owed.length === 0 ? (
        <EmptyState icon={Hourglass} title="No client holds unused time" />
      ) : (
        <Breakdown owed={owed} />
      )}
    </Card>
  );
}
