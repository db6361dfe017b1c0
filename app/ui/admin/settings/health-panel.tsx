import { RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import type { HealthCheck, HealthStatus } from "~/domain/system/health/check";
import type { Toast } from "~/web/shared/messages";
import { Badge, type Tone } from "../../kit/badge";
import { Card } from "../../kit/card";
import { ActionButton } from "../../kit/form";

const STATUSES: Record<HealthStatus, { label: string; tone: Tone }> = {
  ok: { label: "OK", tone: "green" },
  warning: { label: "Warning", tone: "yellow" },
  failing: { label: "Failing", tone: "red" },
  pending: { label: "Checking", tone: "grey" },
};

/** Sums up a retest. */
export function healthToast(checks: HealthCheck[]): Toast {
  const troubled = checks.filter(({ remedy }) => remedy);
  const names = troubled.map(({ name }) => name).join(", ");
  return {
    title: "Health Check Complete",
    description: troubled.length > 0 ? `Needs attention: ${names}.` : "Everything is working.",
    tone: troubled.some(({ status }) => status === "failing") ? "error" : "success",
  };
}

export function HealthPanel({ checks }: { checks: HealthCheck[] }): ReactNode {
  return (
    <Card
      id="health"
      title="Health Check"
      actions={
        <ActionButton intent="retest" busyLabel="Testing...">
          <RefreshCw />
          Retest
        </ActionButton>
      }
    >
      <ul className="divide-y text-sm">
        {checks.map(({ name, status, detail, remedy }) => (
          <li key={name} className="py-2.5 first:pt-0 last:pb-0">
            <div className="flex items-center justify-between gap-4">
              <p className="font-semibold">{name}</p>
              <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>
            </div>
            <p className="text-muted wrap-anywhere">{detail}</p>
            {remedy && <p className="mt-1 wrap-anywhere">{remedy}</p>}
          </li>
        ))}
      </ul>
    </Card>
  );
}
