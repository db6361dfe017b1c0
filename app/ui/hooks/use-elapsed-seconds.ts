import { useEffect, useState } from "react";
import { type TimerReading, wholeSeconds } from "~/domain/sessions/timer";
import { SECOND_MS } from "~/platform/clock";

/** Counts on from the server's reading by the browser's stopwatch, never by its time of day. */
export function useElapsedSeconds({ isRunning, elapsedMs, allottedMs }: TimerReading): number {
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
