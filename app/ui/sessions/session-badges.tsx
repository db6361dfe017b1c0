import type { ReactNode } from "react";
import type { SessionSummary } from "~/domain/reports/sessions/summary.server";
import type { ShownStatus } from "~/domain/sessions/status";
import { Badge, type Tone } from "../kit/badge";

const STATUS_TONES: Record<ShownStatus, Tone> = {
  pending: "yellow",
  scheduled: "grey",
  confirmed: "grey",
  running: "blue",
  paused: "orange",
  completed: "green",
  cancelled: "red",
};

export function SessionBadges({
  session,
}: {
  session: Pick<SessionSummary, "status" | "isNoShow" | "isTest">;
}): ReactNode {
  return (
    <span className="inline-flex flex-wrap gap-1.5">
      <Badge tone={STATUS_TONES[session.status]}>{session.status}</Badge>
      {session.isNoShow && <Badge>No-show</Badge>}
      {session.isTest && <Badge tone="orange">Test</Badge>}
    </span>
  );
}
