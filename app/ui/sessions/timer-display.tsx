import type { ReactNode } from "react";
import { formatTimer, type TimerReading, wholeSeconds } from "~/domain/sessions/timer";
import { useElapsedSeconds } from "../hooks/use-elapsed-seconds";
import { Progress } from "../kit/progress";

export function TimerDisplay({ timer }: { timer: TimerReading }): ReactNode {
  const elapsed = useElapsedSeconds(timer);
  const allotted = wholeSeconds(timer.allottedMs);
  return (
    <div className="grid gap-3">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4">
        <p
          role="timer"
          aria-label="Elapsed time"
          className="font-display text-5xl font-semibold tracking-tight tabular-nums"
        >
          {formatTimer(elapsed)}
        </p>
        <p className="text-sm text-muted tabular-nums">
          {formatTimer(allotted - elapsed)} remaining
        </p>
      </div>
      <Progress label="Time used" value={elapsed} max={allotted} />
      {timer.isRunning && (
        <noscript className="text-sm text-muted">
          The timer is running. Reload the page for the latest time.
        </noscript>
      )}
    </div>
  );
}
