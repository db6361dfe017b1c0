/** Turns a calendar's text into stored busy times. */
import { DAY_MS, fromNow, SECOND_MS } from "~/platform/clock";
import { insertRows } from "~/platform/db/bulk.server";
import { db, type Tx } from "~/platform/db/client.server";
import { runIsolated } from "~/platform/isolation.server";
import { batchesOf } from "../../basics/batches";
import { DomainError } from "../../basics/errors";
import { siteFormats } from "../../basics/formats";
import type { Interval } from "../../basics/interval";
import { readCalendar } from "../calendar.server";
import { eventUid } from "../invitation.server";
import { MAX_HORIZON_DAYS } from "../schemas";
import { upcomingBookings } from "./clashes.server";
import type { BusyReading, readBusyTimes, ReadingRequest } from "./read.server";

export interface Copy extends BusyReading {
  readInZone: string;
}

const LIMITS = { timeoutMs: 45 * SECOND_MS, heapMb: 72 };
const TIME_FOR_RULES_MS = 30 * SECOND_MS;
const EXCEEDED = {
  time: `The calendar takes more than ${LIMITS.timeoutMs / SECOND_MS} seconds to read.`,
  memory: "The calendar needs too much memory to read.",
};
const ROWS_A_WRITE = 2000;

/** A booking reaches the owner's calendar by the feed, with its UID, or by Calendly, without. */
async function copiesOfBookings(calendarId: string): Promise<ReadingRequest["copies"]> {
  const bookings = await upcomingBookings(db, calendarId);
  return {
    uids: bookings.map(({ id }) => eventUid(id)),
    times: bookings
      .filter(({ calendlyInviteeUri }) => calendlyInviteeUri)
      .map(({ startsAt, endsAt }) => ({ startsAt, endsAt })),
  };
}

/** Reads from a month back to a month past the furthest horizon. */
export async function readCopy(text: string, calendarId: string): Promise<Copy> {
  const { zone: timeZone } = await readCalendar(db, calendarId);
  const window = {
    startsAt: fromNow(-31 * DAY_MS),
    endsAt: fromNow((MAX_HORIZON_DAYS + 31) * DAY_MS),
  };
  const copies = await copiesOfBookings(calendarId);
  const outcome = await runIsolated<typeof readBusyTimes>(
    "domain/calendars/busy/read",
    { text, window, timeZone, copies, timeForRulesMs: TIME_FOR_RULES_MS, formats: siteFormats() },
    LIMITS,
  );
  if ("value" in outcome) return { ...outcome.value, readInZone: timeZone };
  if ("refusal" in outcome) throw new DomainError(outcome.refusal);
  throw new DomainError(`${EXCEEDED[outcome.exceeded]} Export fewer years of it.`);
}

export async function replaceBusyTimes(
  tx: Tx,
  calendarId: string,
  times: Interval[],
): Promise<void> {
  await tx.busyTime.deleteMany({ where: { calendarId } });
  for (const batch of batchesOf(times, ROWS_A_WRITE)) {
    await insertRows(
      tx,
      "BusyTime",
      batch.map((time) => ({ calendarId, ...time })),
    );
  }
}
