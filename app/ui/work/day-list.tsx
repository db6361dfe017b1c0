import { Link } from "@remix-run/react";
import clsx from "clsx";
import { Clock, Lock } from "lucide-react";
import type { ReactNode } from "react";
import { sum } from "~/domain/basics/numbers";
import type { WorkDay } from "~/domain/reports/work/day.server";
import type { WorkLine } from "~/domain/reports/work/lines.server";
import { adminTicketPath, ticketReference } from "~/domain/tickets/ticket";
import { FATE_NAMES } from "~/domain/work/fates";
import { formatLength } from "~/domain/work/length";
import { ClientLink } from "../admin/sessions/client-link";
import { useServiceName } from "../hooks/use-services";
import { Badge, type Tone } from "../kit/badge";
import { CARD_CLASS } from "../kit/card";
import { DeleteLink } from "../kit/delete-link";
import { DialogLink } from "../kit/dialog";
import { EmptyState } from "../kit/empty-state";
import { Section } from "../kit/section";
import { Pagination } from "../kit/table";
import { useQueryLink } from "../scheduling/use-query-link";
import { DayLabel } from "./day-label";
import type { SheetProps } from "./sheet-toolbar";
import { RunningTimer, TrackTimeButton, WaitingTimers } from "./timer-control";

function WeekStrip({ sheet: { days, date }, today }: SheetProps): ReactNode {
  const linkWith = useQueryLink();
  return (
    <nav
      aria-label="Days of the week"
      className={clsx(CARD_CLASS, "grid grid-cols-7 gap-0.5 p-1.5 text-center sm:grid-cols-8")}
    >
      {days.map((day) => (
        <Link
          key={day.date}
          to={linkWith({ date: day.date, page: null })}
          preventScrollReset
          aria-current={day.date === date ? "date" : undefined}
          className={clsx(
            "grid gap-1 rounded-control py-2",
            day.date === date ? "bg-ink text-white" : "hover:bg-sand",
          )}
        >
          <DayLabel date={day.date} today={today} />
          <span className="text-sm tabular-nums sm:text-base">{formatLength(day.minutes)}</span>
        </Link>
      ))}
      <p className="flex items-center justify-center gap-x-2 gap-y-1 py-2 max-sm:col-span-full sm:grid sm:border-l">
        <span className="text-xs font-semibold">Week</span>
        <b className="font-semibold tabular-nums">
          {formatLength(sum(days.map(({ minutes }) => minutes)))}
        </b>
      </p>
    </nav>
  );
}

function Fates({
  line: { accounted, minutes, kind, isNoShow, isTest },
}: {
  line: WorkLine;
}): ReactNode {
  const parts: [minutes: number, name: string, tone: Tone][] = [
    [accounted.covered, "from hours", "green"],
    [accounted.unbilled, FATE_NAMES.unbilled, "yellow"],
    [accounted.invoiced, FATE_NAMES.invoiced, "blue"],
    [accounted.notCharged, FATE_NAMES.not_charged, "grey"],
    [accounted.imported, "imported", "grey"],
  ];
  return (
    <p className="mt-2 flex flex-wrap gap-1.5">
      {parts
        .filter(([part]) => part > 0)
        .map(([part, name, tone]) => (
          <Badge key={name} tone={tone}>
            {part === minutes ? name : `${formatLength(part)} ${name}`}
          </Badge>
        ))}
      {kind === "call" && <Badge>{isNoShow ? "No-show" : "Call"}</Badge>}
      {isTest && <Badge tone="orange">Test</Badge>}
    </p>
  );
}

function Subject({ line, more }: { line: WorkLine; more?: string | null }): ReactNode {
  const serviceName = useServiceName();
  return (
    <>
      <p className="font-semibold wrap-anywhere">
        <ClientLink client={line.client} />
      </p>
      <p className="text-sm text-muted wrap-anywhere">
        {[line.project, serviceName(line.service), more].filter(Boolean).join(" · ")}
        {line.ticketId && (
          <>
            {" · "}
            <Link to={adminTicketPath(line.ticketId)} className="link">
              {ticketReference(line.ticketId)}
            </Link>
          </>
        )}
      </p>
    </>
  );
}

function Entry({ line, namesStaff }: { line: WorkLine; namesStaff: boolean }): ReactNode {
  return (
    <li className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-x-6 gap-y-3 p-4 sm:p-5 md:grid-cols-[minmax(0,1fr)_auto_15rem]">
      <div>
        <Subject line={line} more={namesStaff ? line.staff : null} />
        {line.note && (
          <p dir="auto" className="mt-1 line-clamp-3 text-sm wrap-anywhere whitespace-pre-line">
            {line.note}
          </p>
        )}
        <Fates line={line} />
      </div>
      <p className="font-display text-2xl font-semibold tabular-nums">
        {formatLength(line.minutes)}
      </p>
      <div className="flex flex-wrap items-center gap-1.5 max-md:col-span-full max-md:empty:hidden md:justify-end">
        {line.canResume && <TrackTimeButton from={{ entry: line.id }}>Resume</TrackTimeButton>}
        {line.canChange && <DialogLink to={line.id}>Edit</DialogLink>}
        {line.canChange && <DeleteLink to={`${line.id}/delete`} />}
        {line.isLocked && (
          <span className="inline-flex items-center gap-1.5 px-2 text-sm text-muted">
            <Lock className="size-4" /> {line.accounted.invoiced > 0 ? "Invoiced" : "Books closed"}
          </span>
        )}
      </div>
    </li>
  );
}

function RecentWork({ lines }: { lines: WorkLine[] }): ReactNode {
  return (
    <Section title="Go On With">
      <ul className="grid grid-cols-1 gap-3 md:grid-cols-2">
        {lines.map((line) => (
          <li key={line.id} className={clsx(CARD_CLASS, "flex items-center gap-4 p-4")}>
            <div className="min-w-0 flex-1">
              <Subject line={line} />
              {line.note && <p className="truncate text-sm">{line.note}</p>}
            </div>
            <TrackTimeButton from={{ entry: line.id }} className="shrink-0">
              Resume
            </TrackTimeButton>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function DayList({
  sheet,
  today,
  entries,
  recent,
  timers,
}: SheetProps & WorkDay): ReactNode {
  const running = timers.find(({ isRunning }) => isRunning);
  return (
    <>
      <WeekStrip sheet={sheet} today={today} />
      {running && (
        <div className="flex">
          <RunningTimer timer={running} />
        </div>
      )}
      <WaitingTimers timers={timers.filter(({ isRunning }) => !isRunning)} />
      {entries.total === 0 ? (
        <EmptyState icon={Clock} title="No work on this day">
          Finished calls appear here by themselves, beside the work that is timed or added.
        </EmptyState>
      ) : (
        <ul aria-label="Work" className={clsx(CARD_CLASS, "divide-y")}>
          {entries.rows.map((line) => (
            <Entry key={line.id} line={line} namesStaff={sheet.staffId === null} />
          ))}
        </ul>
      )}
      <Pagination {...entries} />
      {sheet.date === today && recent.length > 0 && <RecentWork lines={recent} />}
    </>
  );
}
