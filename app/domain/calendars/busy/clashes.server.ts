/** Bookings across which a busy calendar lies. They keep their place, and an admin is told. */
import { now } from "~/platform/clock";
import type { BusyCalendar, Prisma, Tx } from "~/platform/db/client.server";
import { CLIENT_COLUMNS, labelClient } from "../../accounts/client-label";
import { clearFlag, raiseFlag } from "../../audit/flags.server";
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
  client: Prisma.ClientGetPayload<typeof CLIENT_COLUMNS>;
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
    orderBy: { startsAt: "asc" },
  });
  return sessions.filter(hasTime);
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
  return `${labelClient(client).name} on ${formatInstant(startsAt, settings().site.timeZone)}`;
}

/** Such as "2 booked sessions (Ann Lee on …; Bo Chan on …)". Null for none. */
export function nameBookings(bookings: Booking[]): string | null {
  if (bookings.length === 0) return null;
  const names = bookings.slice(0, MAX_NAMED).map(describe);
  if (bookings.length > MAX_NAMED) names.push(`and ${bookings.length - MAX_NAMED} more`);
  return `${formatCount(bookings.length, "booked session")} (${names.join("; ")})`;
}

function flagKey(calendarId: string, sessionId: string): string {
  return `busy-clash:${calendarId}:${sessionId}`;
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
    await raiseFlag(tx, {
      key: flagKey(calendar.id, booking.id),
      topic: "calendar",
      message: `${busy} the session with ${describe(booking)}. The booking was not moved.`,
      path: `${CALENDAR_PATH}?day=${dateAt(booking.startsAt, settings().site.timeZone)}`,
    });
  }
  const heading = `${busy} ${formatCount(fresh.length, "booked session")}`;
  await mailCalendar(tx, calendar.calendarId, {
    subject: heading,
    heading,
    paragraphs: [`${busy} ${nameBookings(fresh)}.`, "No booking was moved or cancelled."],
    button: { label: "Open the calendar", path: CALENDAR_PATH },
  });
}
