/** The timer's arithmetic. The server keeps timestamps; a browser only displays a reading. */
import { MINUTE_MS, SECOND_MS } from "~/platform/clock";
import type { Timer } from "~/platform/db/client.server";

export const MAX_SESSION_MINUTES = 24 * 60;

/** A timer as it stood when the server read it. It holds no instant, so no other clock matters. */
export interface TimerReading {
  isRunning: boolean;
  elapsedMs: number;
  allottedMs: number;
}

type TimerStamps = Pick<Timer, "bankedMs" | "resumedAt">;

export function readTimer(timer: TimerStamps, allottedMinutes: number, at: Date): TimerReading {
  const allottedMs = allottedMinutes * MINUTE_MS;
  // The server's clock can be set back while a timer runs.
  const sinceResumed = timer.resumedAt ? Math.max(0, at.getTime() - timer.resumedAt.getTime()) : 0;
  return {
    isRunning: timer.resumedAt !== null,
    elapsedMs: Math.min(allottedMs, timer.bankedMs + sinceResumed),
    allottedMs,
  };
}

export function wholeSeconds(ms: number): number {
  return Math.floor(ms / SECOND_MS);
}

/** Rounds up the seconds that the display showed: 10:00 is 10 minutes, and 10:01 is 11. */
export function billedMinutes(elapsedMs: number): number {
  return Math.ceil(wholeSeconds(elapsedMs) / 60);
}

/** 3601 → "60:01" */
export function formatTimer(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
