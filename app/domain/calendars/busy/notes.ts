/** Tells the admin what was skipped or assumed in reading a calendar. */
import { formatInstant } from "../../basics/format";
import type { Formats } from "../../basics/formats";
import type { CalendarEvent } from "./event.server";

const MAX_NOTES = 10;

function quoted(text: string): string {
  const plain = text.replace(/\\n|\p{Cc}/giu, " ").replace(/\\(.)/g, "$1");
  return `"${[...plain.slice(0, 120)].slice(0, 60).join("")}"`;
}

export function noteOnEvent(
  { title, start }: CalendarEvent,
  doubt: string,
  formats?: Formats,
): string {
  const day = start && formatInstant(new Date(start.wall), "UTC", "date", formats);
  const name = title ? `The event ${quoted(title)}` : "An untitled event";
  return `${name}${day ? ` of ${day}` : ""} ${doubt}.`;
}

export function noteOnZone(name: string): string {
  return `The time zone ${quoted(name)} is not known, so its events were read in the calendar's own zone, or else the business zone.`;
}

/** One note a line. */
export function warningOf(notes: string[]): string | null {
  const more = notes.length - MAX_NOTES;
  const rest = more > 0 ? [`And ${more.toLocaleString("en-US")} more.`] : [];
  return [...notes.slice(0, MAX_NOTES), ...rest].join("\n") || null;
}
