import { HOUR_MS, MINUTE_MS } from "~/platform/clock";
import type { SessionStatus } from "~/platform/db/client.server";
import { formatCount, formatInstant } from "../basics/format";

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

/** What a client may do after booking one of a day's slots. The firm ones are the earliest. */
export function slotPolicy(
  { slots, firmSlots, timeZone }: { slots: string[]; firmSlots: string[]; timeZone: string },
  { noticeHours, phone }: { noticeHours: number; phone: string },
): string {
  const deadline = changeDeadline(noticeHours);
  const lastFirm = firmSlots.at(-1);
  if (!lastFirm) return `You can move or cancel it until ${deadline}.`;
  const firm = `are within ${formatCount(noticeHours, "hour")}, so once booked they can be changed only by calling us at ${phone}.`;
  if (firmSlots.length === slots.length) return `These times ${firm}`;
  const cutoff = formatInstant(lastFirm, timeZone, "clock");
  return `Times up to ${cutoff} ${firm} You can move or cancel a later one until ${deadline}.`;
}

const EARLY_START_MS = 15 * MINUTE_MS;

/** Whether a booking's time is well ahead, or over. Null when it is about now, or there is none. */
export function offSchedule(
  { startsAt, endsAt }: { startsAt: Date | null; endsAt: Date | null },
  at: Date,
): "ahead" | "over" | null {
  if (startsAt && startsAt.getTime() - at.getTime() > EARLY_START_MS) return "ahead";
  return endsAt && endsAt <= at ? "over" : null;
}

/** A no-show is a booking whose time has come and whose timer never started. */
export function canMarkNoShow(session: Booked, at: Date): boolean {
  return session.status === "scheduled" && session.startsAt !== null && session.startsAt <= at;
}

/**
 * Quarter hours up to the longest session possible, so that an odd remainder can be spent too, and
 * the lengths that the shop sells as sessions.
 */
export function sessionLengths(
  availableMinutes: number,
  maxLengthMinutes: number,
  sold: number[] = [],
): number[] {
  const longest = Math.min(availableMinutes, maxLengthMinutes);
  const count = Math.ceil(longest / 15);
  const quarters = Array.from({ length: count }, (_, index) => Math.min((index + 1) * 15, longest));
  const lengths = new Set([...quarters, ...sold.filter((minutes) => minutes <= longest)]);
  return [...lengths].sort((a, b) => a - b);
}

/** In place of a calendar's id: whichever consultant is free. */
export const ANYONE = "anyone";
