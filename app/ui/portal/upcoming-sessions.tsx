import clsx from "clsx";
import type { ReactNode } from "react";
import { formatCount } from "~/domain/basics/format";
import type { Dashboard, PendingSession } from "~/domain/reports/dashboard.server";
import { sessionTitle } from "~/domain/sessions/status";
import { withQuery } from "~/web/shared/urls";
import { useServiceName } from "../hooks/use-services";
import { Badge } from "../kit/badge";
import { ButtonLink } from "../kit/button";
import { CARD_CLASS } from "../kit/card";
import { Section } from "../kit/section";
import { SessionCard } from "../sessions/session-card";

function PendingSessions({ sessions }: { sessions: PendingSession[] }): ReactNode {
  const serviceName = useServiceName();
  return (
    <ul className={clsx(CARD_CLASS, "divide-y")}>
      {sessions.map((session) => (
        <li key={session.id} className="flex flex-wrap items-center gap-x-4 gap-y-3 px-5 py-4">
          <div className="min-w-0 flex-1 basis-48">
            <p className="flex flex-wrap items-center gap-x-2 font-semibold">
              {sessionTitle(session)} <Badge tone="yellow">pending</Badge>
            </p>
            <p className="text-sm text-muted">
              {serviceName(session.service)} · {formatCount(session.minutes, "minute")}
            </p>
          </div>
          <ButtonLink to={withQuery("/consultant/book", { session: session.id })} size="sm">
            Schedule Call
          </ButtonLink>
        </li>
      ))}
    </ul>
  );
}

const ALL_SESSIONS = { to: "/consultant/sessions", label: "All sessions" };

export function UpcomingSessions({
  next,
  pending,
}: Pick<Dashboard, "next" | "pending">): ReactNode {
  const hasPending = pending.length > 0;
  if (!next && !hasPending) return null;
  return (
    <div
      className={clsx("grid grid-cols-1 items-start gap-6", next && hasPending && "xl:grid-cols-2")}
    >
      {next && (
        <Section title="Next Session" more={hasPending ? undefined : ALL_SESSIONS}>
          <SessionCard session={next} />
        </Section>
      )}
      {hasPending && (
        <Section title="Waiting for a Time" more={ALL_SESSIONS}>
          <PendingSessions sessions={pending} />
        </Section>
      )}
    </div>
  );
}
