import { Link, useLocation, useParams } from "@remix-run/react";
import { Play, Square } from "lucide-react";
import type { ReactNode } from "react";
import type { ShownTimer } from "~/domain/reports/work/timers.server";
import { wholeSeconds } from "~/domain/sessions/timer";
import { formatElapsed } from "~/domain/work/desk-timer";
import { deskTimerPath, sheetPath, TIME_PATH } from "~/web/shared/time-paths";
import { pathOf } from "~/web/shared/urls";
import { useElapsedSeconds } from "../hooks/use-elapsed-seconds";
import { ButtonLink, type ButtonLook } from "../kit/button";
import { ActionButton } from "../kit/form";
import { Notice } from "../kit/notice";

/** A dialog of the timesheet may be about the very timer, and gone once that has stopped. */
function useWayBack(): string {
  const location = useLocation();
  return location.pathname.startsWith(`${TIME_PATH}/timer/`)
    ? sheetPath(location)
    : pathOf(location);
}

interface TrackTimeProps extends ButtonLook {
  /** What the timer is for. */
  from?: { client?: string; ticket?: string; entry?: string };
  children?: ReactNode;
}

export function TrackTimeButton({
  from,
  children = "Track Time",
  ...look
}: TrackTimeProps): ReactNode {
  return (
    <ActionButton
      action={TIME_PATH}
      intent="startTimer"
      hidden={{ ...from, back: useWayBack() }}
      failureText="Failed to start the timer"
      {...look}
    >
      <Play /> {children}
    </ActionButton>
  );
}

export function RunningTimer({ timer }: { timer: ShownTimer }): ReactNode {
  const back = useWayBack();
  const seconds = useElapsedSeconds({ ...timer, allottedMs: Infinity });
  return (
    <div className="surface-ink flex min-h-11 min-w-0 flex-1 basis-full items-center gap-3 rounded-full py-1 pr-1 pl-4 sm:max-w-md sm:basis-64">
      <span
        role="timer"
        aria-label="Time tracked"
        className="font-display text-lg font-semibold text-lime tabular-nums"
      >
        {formatElapsed(seconds)}
      </span>
      <Link
        to={deskTimerPath(timer.id, back)}
        className="min-w-0 flex-1 truncate py-1 text-sm underline underline-offset-4"
      >
        {[timer.clientName ?? "Choose a client", timer.note].filter(Boolean).join(" · ")}
      </Link>
      <ActionButton
        action={TIME_PATH}
        intent="stopTimer"
        hidden={{ timer: timer.id, back }}
        failureText="Failed to stop the timer"
        variant="accent"
        className="shrink-0"
      >
        <Square /> Stop Timer
      </ActionButton>
    </div>
  );
}

/** The viewer's timer in the panel's frame, or the button that starts one. */
export function TimerControl({ running }: { running: ShownTimer | undefined }): ReactNode {
  // On a client's or a ticket's page, that is what the timer is for.
  const { clientId: client, ticketId: ticket } = useParams();
  return running ? (
    <RunningTimer timer={running} />
  ) : (
    <TrackTimeButton size="md" from={{ client, ticket }} />
  );
}

/** Timers that have stopped, and are no work yet. */
export function WaitingTimers({ timers }: { timers: ShownTimer[] }): ReactNode {
  const back = useWayBack();
  return timers.map(({ id, clientName, staffName, elapsedMs }) => (
    <Notice
      key={id}
      tone="yellow"
      title={`${staffName ? `${staffName}'s` : "A"} timer${clientName ? ` for ${clientName}` : ""} stopped at ${formatElapsed(wholeSeconds(elapsedMs))}, and is not saved yet`}
      action={
        <ButtonLink to={deskTimerPath(id, back)} size="sm" variant="secondary">
          Finish the Entry
        </ButtonLink>
      }
    />
  ));
}
