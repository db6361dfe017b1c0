import fs from "node:fs";
import {
  type BusyReading,
  readBusyTimes,
  type ReadingRequest,
} from "~/domain/calendars/busy/read.server";

const SAMPLES = new URL("../fixtures/calendars/", import.meta.url);

export const SAMPLE_NAMES = fs.readdirSync(SAMPLES);

export function sampleCalendar(name: string): string {
  return fs.readFileSync(new URL(name, SAMPLES), "utf8");
}

export const YEAR_2027 = { startsAt: new Date("2027-01-01"), endsAt: new Date("2028-01-01") };

/** Reads in this process: March 2027, for a business in New York. */
export function readCalendar(text: string, changes: Partial<ReadingRequest> = {}): BusyReading {
  return readBusyTimes({
    text,
    window: { startsAt: new Date("2027-03-01"), endsAt: new Date("2027-04-01") },
    timeZone: "America/New_York",
    timeForRulesMs: Infinity,
    copies: { uids: [], times: [] },
    ...changes,
  });
}

/** Each busy time of March as "day time/day time" in UTC. */
export function busyIn(text: string, changes?: Partial<ReadingRequest>): string[] {
  const short = (instant: Date) => instant.toISOString().slice(8, 16).replace("T", " ");
  const { times } = readCalendar(text, changes);
  return times.map(({ startsAt, endsAt }) => `${short(startsAt)}/${short(endsAt)}`);
}

/** Adds lines to a calendar, before its first event. */
export function withHeader(calendar: string, ...lines: string[]): string {
  return calendar.replace("BEGIN:VEVENT", [...lines, "BEGIN:VEVENT"].join("\r\n"));
}
