import { Link } from "@remix-run/react";
import { CalendarDays, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { clientPath } from "~/domain/accounts/client-label";
import { formatHours } from "~/domain/basics/format";
import { timeZoneLabel } from "~/domain/basics/time-zones";
import { leadCallPath, leadPath } from "~/domain/leads/lead";
import type { AgendaEntry } from "~/domain/scheduling/entries.server";
import { useRoot } from "../../hooks/use-root";
import { Badge } from "../../kit/badge";
import { ButtonLink } from "../../kit/button";
import { Card } from "../../kit/card";
import { DialogLink } from "../../kit/dialog";
import { EmptyState } from "../../kit/empty-state";
import { ActionButton } from "../../kit/form";
import { Time } from "../../kit/time";
import { formatDay } from "../../scheduling/month-grid";
import { useQueryLink } from "../../scheduling/use-query-link";
import { EntryBadge } from "./entry-badge";
import { anchorOf } from "./week-entry";

function Actions({ entry }: { entry: AgendaEntry }): ReactNode {
  const { id, session, leadId } = entry;
  const query = useQueryLink()({ session: id });
  if (leadId) {
    return (
      entry.canChange && (
        <ButtonLink to={leadCallPath(leadId)} size="sm" variant="secondary">
          Move or Cancel
        </ButtonLink>
      )
    );
  }
  if (!session) {
    return (
      entry.canChange && (
        <ActionButton intent="remove" hidden={{ id }} variant="dangerGhost">
          Remove
        </ActionButton>
      )
    );
  }
  if (session.isNoShow) return <Badge>No-show</Badge>;
  if (session.status === "completed") return <Badge tone="green">Completed</Badge>;
  if (session.status === "confirmed") return <Badge tone="blue">Started</Badge>;
  if (!entry.canChange) return null;
  return (
    <>
      <ButtonLink to={`/admin/calendar/book?session=${id}`} size="sm" variant="secondary">
        Move
      </ButtonLink>
      {session.canReassign && (
        <ButtonLink to={`/admin/calendar/book?session=${id}`} size="sm" variant="secondary">
          Reassign
        </ButtonLink>
      )}
      {session.canMarkNoShow && (
        <ButtonLink to={`no-show${query}`} preventScrollReset size="sm" variant="secondary">
          No-show
        </ButtonLink>
      )}
      <ButtonLink to={`cancel${query}`} preventScrollReset size="sm" variant="dangerGhost">
        Cancel
      </ButtonLink>
    </>
  );
}

function Entry({ entry }: { entry: AgendaEntry }): ReactNode {
  const { title, note, whose, session, leadId, minutes, isAllDay } = entry;
  const to = session ? clientPath(session.clientId) : leadId && leadPath(leadId);
  return (
    <li
      id={anchorOf(entry.id)}
      className="flex flex-wrap items-center gap-x-4 gap-y-2 py-3.5 first:pt-0 last:pb-0"
    >
      <div className="w-18 shrink-0 self-start text-sm tabular-nums">
        <p className="leading-6 font-semibold">
          {isAllDay ? "All day" : <Time at={entry.startsAt} as="clock" />}
        </p>
        {!isAllDay && (
          <p className="mt-1 leading-6 text-muted">
            {minutes > 60 ? formatHours(minutes) : `${minutes} min`}
          </p>
        )}
      </div>
      <div className="min-w-0 flex-1 basis-44">
        <p className="font-semibold">
          {to ? (
            <Link to={to} className="hover:underline">
              {title}
            </Link>
          ) : (
            title
          )}
        </p>
        <p className="mt-1 flex flex-wrap items-center gap-x-2 text-sm text-muted">
          <EntryBadge type={entry.type} />
          {!leadId && note}
          {whose && <span className="font-medium text-ink">{whose}</span>}
        </p>
      </div>
      <div className="ml-auto flex flex-wrap gap-1.5 empty:hidden">
        <Actions entry={entry} />
      </div>
    </li>
  );
}

interface DayScheduleProps {
  day: string;
  today: string;
  entries: AgendaEntry[];
}

export function DaySchedule({ day, today, entries }: DayScheduleProps): ReactNode {
  const { timeZone } = useRoot();

  return (
    <Card
      title={day === today ? "Today's Schedule" : "Schedule"}
      description={`${formatDay(day)} · ${timeZoneLabel(timeZone)}`}
      actions={
        <DialogLink to="event">
          <Plus />
          Add Event
        </DialogLink>
      }
    >
      {entries.length === 0 ? (
        <EmptyState icon={CalendarDays} title="Nothing scheduled" />
      ) : (
        <ul className="divide-y">
          {entries.map((entry) => (
            <Entry key={entry.id} entry={entry} />
          ))}
        </ul>
      )}
    </Card>
  );
}
