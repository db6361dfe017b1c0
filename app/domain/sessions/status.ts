import type { SessionStatus, TimerState } from "~/platform/db/client.server";

/** What the portal counts as active. */
export const UNFINISHED: SessionStatus[] = ["pending", "scheduled", "confirmed"];

export type ShownStatus = SessionStatus | "running" | "paused";

/** Running and paused are not stored on the session: they are shown from its timer. */
export function shownStatus(session: {
  status: SessionStatus;
  timer?: { state: TimerState } | null;
}): ShownStatus {
  const { status, timer } = session;
  return status === "confirmed" && timer && timer.state !== "stopped" ? timer.state : status;
}

export function sessionTitle(session: { packageName: string | null }): string {
  return session.packageName ?? "Individual Session";
}

export const SESSION_FILTERS = [
  "pending",
  "scheduled",
  "missed",
  "completed",
  "cancelled",
  "deleted",
] as const;

export type SessionFilter = (typeof SESSION_FILTERS)[number];

/** Until a session is completed, its note is the admin's draft. */
export function noteForClient(session: {
  status: SessionStatus;
  note: string | null;
}): string | null {
  return session.status === "completed" ? session.note : null;
}

/** The title of work that the timesheet has made, and that only it corrects. */
export const DESK_WORK = "Desk Work";
