import { type ReactNode, useEffect, useState } from "react";
import { formatTimer, type TimerReading, wholeSeconds } from "~/domain/sessions/timer";
import { SECOND_MS } from "~/platform/clock";
import { Progress } from "../kit/progress";

/** Counts on from the server's reading by the browser's stopwatch, never by its time of day. */
function useElapsedSeconds({ isRunning, elapsedMs, allottedMs }: TimerReading): number {
  const [counted, setCounted] = useState({ fromMs: elapsedMs, toMs: elapsedMs });

  useEffect(() => {
    if (!isRunning) return;
    const receivedAt = performance.now();
    let timeout: ReturnType<typeof setTimeout>;
    function tick(): void {
      const toMs = Math.min(allottedMs, elapsedMs + performance.now() - receivedAt);
      setCounted({ fromMs: elapsedMs, toMs });
      if (toMs < allottedMs) timeout = setTimeout(tick, SECOND_MS - (toMs % SECOND_MS));
    }
    tick();
    return () => clearTimeout(timeout);
  }, [isRunning, elapsedMs, allottedMs]);

  return wholeSeconds(isRunning && counted.fromMs === elapsedMs ? counted.toMs : elapsedMs);
}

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
