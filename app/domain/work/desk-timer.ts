import { billedMinutes, formatTimer } from "../sessions/timer";

/** Past this, a timer was more likely forgotten than worked. */
const LONGEST_TRUSTED_MINUTES = 10 * 60;

export const ROUNDING_STEPS = [1, 6, 10, 15] as const;

/** The server's clock can be set back while a timer runs. */
export function elapsedMsOf(timer: { startedAt: Date; stoppedAt: Date | null }, at: Date): number {
  return Math.max(0, (timer.stoppedAt ?? at).getTime() - timer.startedAt.getTime());
}

/** Rounded up to a whole step, and never nothing. Null if the true length must be asked for. */
export function timedMinutes(elapsedMs: number, stepMinutes: number): number | null {
  const minutes = billedMinutes(elapsedMs);
  if (minutes > LONGEST_TRUSTED_MINUTES) return null;
  return Math.max(1, Math.ceil(minutes / stepMinutes)) * stepMinutes;
}

/** 3661 → "1:01:01" */
export function formatElapsed(seconds: number): string {
  return `${Math.floor(seconds / 3600)}:${formatTimer(seconds % 3600).padStart(5, "0")}`;
}
