import { Link } from "@remix-run/react";
import clsx from "clsx";
import { CalendarDays, LifeBuoy, type LucideIcon, Timer } from "lucide-react";
import type { ReactNode } from "react";
import type { Today } from "~/domain/reports/today.server";
import { adminTicketPath } from "~/domain/tickets/ticket";
import { withQuery } from "~/web/shared/urls";
import { CARD_CLASS } from "../../kit/card";
import { Section } from "../../kit/section";
import { Time } from "../../kit/time";
import { TimerDisplay } from "../../sessions/timer-display";

interface ColumnProps {
  title: string;
  icon: LucideIcon;
  more: { to: string; label: string };
  /** Stands for the list when that has nothing. */
  empty: string;
  children: ReactNode[];
}

function TodayColumn({ title, icon: Icon, more, empty, children }: ColumnProps): ReactNode {
  return (
    <div className="flex min-w-0 flex-col gap-3 p-5 sm:p-6">
      <h3 className="flex items-center gap-2 text-base">
        <Icon className="size-4 text-brand" /> {title}
      </h3>
      {children.length === 0 ? (
        <p className="text-sm text-muted">{empty}</p>
      ) : (
        <ul className="grid grid-cols-1 gap-3">{children}</ul>
      )}
      <Link to={more.to} className="link mt-auto self-start pt-1 text-sm">
        {more.label}
      </Link>
    </div>
  );
}

function Entry({
  to,
  title,
  children,
}: {
  to: string;
  title: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="text-sm">
      <Link to={to} className="block truncate font-semibold hover:text-brand hover:underline">
        {title}
      </Link>
      <p className="text-muted">{children}</p>
    </div>
  );
}

export function TodayCard({ today }: { today: Today }): ReactNode {
  const { date, calls, timers, tickets } = today;
  return (
    <Section title="Today">
      <div
        className={clsx(CARD_CLASS, "grid grid-cols-1 max-lg:divide-y lg:grid-cols-3 lg:divide-x")}
      >
        <TodayColumn
          title="My next calls"
          icon={CalendarDays}
          more={{ to: "/admin/calendar", label: "Open the calendar" }}
          empty="Nothing is booked with you."
        >
          {calls.map(({ id, day, client, startsAt, serviceName, minutes }) => (
            <li key={id}>
              <Entry to={withQuery("/admin/calendar", { day })} title={client.name}>
                {day === date ? (
                  <b className="font-semibold text-ink">Today</b>
                ) : (
                  <Time at={startsAt} as="day" />
                )}
                , <Time at={startsAt} as="clock" /> · {serviceName} · {minutes} min
              </Entry>
            </li>
          ))}
        </TodayColumn>
        <TodayColumn
          title="My call timer"
          icon={Timer}
          more={{
            to: "/admin/sessions",
            label: timers.length > 0 ? "Open the controls" : "Start a session",
          }}
          empty="No call is being timed."
        >
          {timers.map(({ id, client, serviceName, timer }) => (
            <li key={id} className="grid grid-cols-1 gap-2">
              <Entry to="/admin/sessions" title={client.name}>
                {serviceName}
                {!timer.isRunning && " · Paused"}
              </Entry>
              <TimerDisplay timer={timer} />
            </li>
          ))}
        </TodayColumn>
        <TodayColumn
          title="My waiting tickets"
          icon={LifeBuoy}
          more={{ to: "/admin/support-tickets?waiting=yes", label: "See all that wait" }}
          empty="No ticket waits for you."
        >
          {tickets.map(({ id, subject, from, waitingSince, isMine }) => (
            <li key={id}>
              <Entry to={adminTicketPath(id)} title={subject}>
                {from} · <Time at={waitingSince} as="date" />
                {!isMine && " · Unassigned"}
              </Entry>
            </li>
          ))}
        </TodayColumn>
      </div>
    </Section>
  );
}
