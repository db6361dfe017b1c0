import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { formatCount } from "~/domain/basics/format";
import type { ReconciliationStatus } from "~/domain/reconciliation/daily/status.server";
import { Card, Facts } from "../../kit/card";
import { ActionButton } from "../../kit/form";
import { Notice } from "../../kit/notice";
import { Time } from "../../kit/time";

export function ReconciliationCard(status: ReconciliationStatus): ReactNode {
  const { last, differences, progress, problem } = status;
  const toLookInto = (
    <Link to="/admin/payments" className="link">
      {differences} to look into
    </Link>
  );
  return (
    <Card
      id="stripe"
      title="Check with Stripe"
      description="Each day, fees are read, and payments, refunds and disputes are compared with Stripe's."
      actions={<ActionButton intent="reconcile">Check Now</ActionButton>}
    >
      <div className="grid grid-cols-1 gap-4">
        {progress && <Notice>{progress}</Notice>}
        {problem && (
          <Notice tone={problem.stopsIt ? "red" : "yellow"}>
            {problem.detail} {problem.remedy}
          </Notice>
        )}
        <Facts
          facts={[
            ["Last finished", last ? <Time key="last" at={last.finishedAt} /> : "Not yet"],
            ["Compared", last && formatCount(last.compared, "payment")],
            ["Brought up to date", last?.repaired ? formatCount(last.repaired, "payment") : null],
            ["Differences", differences > 0 ? toLookInto : last && "None open"],
          ]}
        />
      </div>
    </Card>
  );
}
