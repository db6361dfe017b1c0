/** When an intro call can take place, and with whom. */
import { DAY_MS, fromNow } from "~/platform/clock";
import type { IntroCall, Tx } from "~/platform/db/client.server";
import { dateAt, spanOfDates } from "../basics/days";
import { DomainError } from "../basics/errors";
import { intervalOf, minutesIn } from "../basics/interval";
import { bookableCalendars, type StaffCalendar } from "../calendars/calendar.server";
import {
  type FreeSlotQuery,
  holdingRequests,
  slotsByCalendar,
  type Taken,
} from "../calendars/free-time.server";
import { leastBooked } from "../scheduling/consultants.server";
import { settings } from "../settings/store.server";

/** What the slot code needs to know about a call. */
export type Offer = Omit<FreeSlotQuery, "within" | "isAdmin">;

/** Those of the bookable calendars that take intro calls. */
export function hostsAmong(bookable: StaffCalendar[]): StaffCalendar[] {
  const { calendarIds } = settings().introCalls;
  return bookable.filter(({ id }) => calendarIds.length === 0 || calendarIds.includes(id));
}

/** The days, in each calendar's own zone, that have all the intro calls they may, held ones included. */
async function fullDays(reader: Tx, hosts: StaffCalendar[], exceptId?: string): Promise<Taken[]> {
  const calls = await reader.introCall.findMany({
    where: {
      OR: [{ status: "booked" }, holdingRequests()],
      endsAt: { gt: fromNow(-DAY_MS) },
      id: { not: exceptId },
    },
    select: { calendarId: true, startsAt: true },
  });
  return hosts.flatMap(({ id, zone }) => {
    const counts = new Map<string, number>();
    for (const { startsAt } of calls.filter(({ calendarId }) => calendarId === id)) {
      const date = dateAt(startsAt, zone);
      counts.set(date, (counts.get(date) ?? 0) + 1);
    }
    return [...counts]
      .filter(([, count]) => count >= settings().introCalls.mostPerDay)
      .map(([date]) => ({ calendarId: id, ...spanOfDates(date, date, zone) }));
  });
}

/** What a visitor may choose from, for a new call or for another time of their own. */
export async function offerToVisitor(reader: Tx, call?: IntroCall): Promise<Offer> {
  const bookable = await bookableCalendars(reader);
  const hosts = hostsAmong(bookable);
  // Staff may have given the call to somebody who takes no others.
  const isOwn = ({ id }: StaffCalendar): boolean =>
    call?.status === "booked" && call.calendarId === id;
  const calendars = bookable.filter((calendar) => hosts.includes(calendar) || isOwn(calendar));
  return {
    calendars,
    callId: call?.id,
    minutes: call ? minutesIn(call) : settings().introCalls.minutes,
    closed: await fullDays(reader, calendars, call?.id),
  };
}

interface Wish {
  startsAt: Date;
  /** Keeps the call if it is free then. */
  calendarId?: string;
  waivesNotice?: boolean;
}

/** Who can take a call at that time, if anybody. */
export async function freeHost(
  reader: Tx,
  offer: Offer,
  { startsAt, calendarId, waivesNotice = false }: Wish,
): Promise<StaffCalendar | undefined> {
  const query = { ...offer, within: intervalOf(startsAt, 1), isAdmin: waivesNotice };
  const free = (await slotsByCalendar(reader, query))
    .filter(({ slots }) => slots[0]?.getTime() === startsAt.getTime())
    .map(({ calendar }) => calendar);
  const own = free.find(({ id }) => id === calendarId);
  return own ?? leastBooked(reader, free, { id: offer.callId ?? "", startsAt });
}

export type Place = Pick<IntroCall, "calendarId" | "startsAt" | "endsAt">;

/** Transactions take turns, so nobody can take the time between this and the caller's write. */
export async function findPlace(tx: Tx, offer: Offer, wish: Wish): Promise<Place> {
  const host = await freeHost(tx, offer, wish);
  if (!host) throw new DomainError("That time is no longer available. Please choose another time.");
  return { calendarId: host.id, ...intervalOf(wish.startsAt, offer.minutes) };
}
