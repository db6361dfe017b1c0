import { HOUR_MS } from "~/platform/clock";
import type { SessionStatus } from "~/platform/db/client.server";
import { formatCount } from "../format";

interface Booked {
  status: SessionStatus;
  startsAt: Date | null;
}

/** Whether the client may still choose, move or cancel the session's time. */
export function canClientChange(session: Booked, noticeHours: number, at: Date): boolean {
  if (session.status === "pending") return true;
  if (session.status !== "scheduled" || !session.startsAt) return false;
  return session.startsAt.getTime() - at.getTime() > noticeHours * HOUR_MS;
}

/** Completes "You can move or cancel it until …". */
export function changeDeadline(noticeHours: number): string {
  return noticeHours === 0 ? "it starts" : `${formatCount(noticeHours, "hour")} before it starts`;
}

/** A no-show is a booking whose time has come and whose timer never started. */
export function canMarkNoShow(session: Booked, at: Date): boolean {
  return session.status === "scheduled" && session.startsAt !== null && session.startsAt <= at;
}

/** Quarter hours up to the longest session possible, so that an odd remainder can be spent too. */
export function sessionLengths(availableMinutes: number, maxLengthMinutes: number): number[] {
  const longest = Math.min(availableMinutes, maxLengthMinutes);
  const count = Math.ceil(longest / 15);
  return Array.from({ length: count }, (_, index) => Math.min((index + 1) * 15, longest));
}
