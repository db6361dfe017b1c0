/** Bookings across which a busy calendar lies. They keep their place, and an admin is told. */
import { now } from "~/platform/clock";
import type { BusyCalendar, Prisma, Tx } from "~/platform/db/client.server";
import { CLIENT_COLUMNS, labelClient } from "../../accounts/client-label";
import { clearFlag, raiseFlag } from "../../audit/flags.server";
import { callsToCome } from "../../basics/calls-to-come";
import { dateAt } from "../../basics/days";
import { formatCount, formatInstant } from "../../basics/format";
import { hasTime, type Interval, overlapping, overlaps } from "../../basics/interval";
import { settings } from "../../settings/store.server";
import { mailCalendar } from "../calendar.server";
import { HOLDS_ITS_TIME } from "../free-time.server";

const MAX_NAMED = 5;
const CALENDAR_PATH = "/admin/calendar";

interface Booking extends Interval {
  id: string;
  calendlyInviteeUri: string | null;
  /** Null for an intro call, whose visitor is not named in a notice that can outlive their lead. */
  client: Prisma.ClientGetPayload<typeof CLIENT_COLUMNS> | null;
}

interface Clashes {
  all: Booking[];
  /** Those that the calendar's stored times did not already lie across. */
  fresh: Booking[];
}

export async function upcomingBookings(reader: Tx, calendarId: string): Promise<Booking[]> {
  const sessions = await reader.consultingSession.findMany({
    where: { calendarId, status: { in: HOLDS_ITS_TIME }, endsAt: { gt: now() } },
    select: {
      id: true,
      startsAt: true,
      endsAt: true,
      calendlyInviteeUri: true,
      client: CLIENT_COLUMNS,
    },
  });
  const calls = await reader.introCall.findMany({
    where: { calendarId, ...callsToCome() },
    select: { id: true, startsAt: true, endsAt: true },
  });
  return [
    ...sessions.filter(hasTime),
    ...calls.map((call) => ({ ...call, calendlyInviteeUri: null, client: null })),
  ].sort((a, b) => a.startsAt.getTime() - b.startsAt.getTime());
}

/** `storedId` is the busy calendar whose times these are about to replace. */
export async function findClashes(
  tx: Tx,
  calendarId: string,
  times: Interval[],
  storedId: string | null,
): Promise<Clashes> {
  const bookings = await upcomingBookings(tx, calendarId);
  const all = bookings.filter((booking) => times.some((time) => overlaps(time, booking)));
  if (!storedId) return { all, fresh: all };
  const fresh: Booking[] = [];
  for (const booking of all) {
    const where = { calendarId: storedId, ...overlapping(booking) };
    if (!(await tx.busyTime.findFirst({ where, select: { id: true } }))) fresh.push(booking);
  }
  return { all, fresh };
}

function describe({ client, startsAt }: Booking): string {
  const name = client ? labelClient(client).name : "an intro call";
  return `${name} on ${formatInstant(startsAt, settings().site.timeZone)}`;
}

function countBookings(bookings: Booking[]): string {
  const noun = bookings.every(({ client }) => client) ? "booked session" : "booking";
  return formatCount(bookings.length, noun);
}

/** Such as "2 booked sessions (Ann Lee on …; Bo Chan on …)". Null for none. */
export function nameBookings(bookings: Booking[]): string | null {
  if (bookings.length === 0) return null;
  const names = bookings.slice(0, MAX_NAMED).map(describe);
  if (bookings.length > MAX_NAMED) names.push(`and ${bookings.length - MAX_NAMED} more`);
  return `${countBookings(bookings)} (${names.join("; ")})`;
}

function flagKey(calendarId: string, bookingId: string): string {
  return `busy-clash:${calendarId}:${bookingId}`;
}

export async function clearClashFlags(
  tx: Tx,
  calendarId: string,
  except: Booking[] = [],
): Promise<void> {
  const kept = new Set(except.map(({ id }) => flagKey(calendarId, id)));
  const where = { key: { startsWith: flagKey(calendarId, "") } };
  for (const { key } of await tx.flag.findMany({ where, select: { key: true } })) {
    if (!kept.has(key)) await clearFlag(tx, key);
  }
}

/** Raises a flag for each new clash, with one mail for all, and withdraws those that have gone. */
export async function flagClashes(
  tx: Tx,
  calendar: Pick<BusyCalendar, "id" | "name" | "calendarId">,
  { all, fresh }: Clashes,
): Promise<void> {
  await clearClashFlags(
    tx,
    calendar.id,
    all.filter((booking) => !fresh.includes(booking)),
  );
  if (fresh.length === 0) return;
  const busy = `The calendar "${calendar.name}" is busy during`;
  for (const booking of fresh) {
    const what = booking.client ? `the session with ${describe(booking)}` : describe(booking);
    await raiseFlag(tx, {
      key: flagKey(calendar.id, booking.id),
      topic: "calendar",
      message: `${busy} ${what}. The booking was not moved.`,
      path: `${CALENDAR_PATH}?day=${dateAt(booking.startsAt, settings().site.timeZone)}`,
    });
  }
  const heading = `${busy} ${countBookings(fresh)}`;
  await mailCalendar(tx, calendar.calendarId, {
    subject: heading,
    heading,
    paragraphs: [`${busy} ${nameBookings(fresh)}.`, "No booking was moved or cancelled."],
    button: { label: "Open the calendar", path: CALENDAR_PATH },
  });
}
