import { now } from "~/platform/clock";
import type { Tx } from "~/platform/db/client.server";
import { addDays, dateAt, wallTime } from "../basics/days";
import { DomainError } from "../basics/errors";
import { formatDate } from "../basics/format";
import { readSettings, settings, storeSettings } from "./store.server";

/** The day under which the books keep an instant. */
export function businessDate(instant: Date = now()): string {
  let earliest = "";
  const dateIn = (zone: string): string => {
    const date = dateAt(instant, zone);
    return date < earliest ? earliest : date;
  };
  for (const { zone, through } of settings().books.formerZones) {
    if (dateIn(zone) <= through) return dateIn(zone);
    earliest = addDays(through, 1);
  }
  return dateIn(settings().site.timeZone);
}

/** The first instant that the books keep under a day, which is when the day before it ends. */
export function startOfBusinessDay(date: string): Date {
  const { books, site } = settings();
  const former = books.formerZones.find(({ through }) => date <= addDays(through, 1));
  return wallTime(date, 0, former?.zone ?? site.timeZone);
}

export function isClosed(date: string, { closedThrough } = settings().books): boolean {
  return closedThrough !== null && date <= closedThrough;
}

/**
 * The instant under which to book something that cannot be refused, such as money that has arrived.
 * What falls on a closed day is dated now or, by a clock that is behind, on the first open day.
 */
export function bookingTime(instant: Date = now()): Date {
  const { closedThrough } = settings().books;
  if (!closedThrough) return instant;
  const opensAt = startOfBusinessDay(addDays(closedThrough, 1));
  return [instant, now()].find((choice) => choice >= opensAt) ?? opensAt;
}

/** Call it in the transaction that adds or changes something with that date. */
export async function assertPeriodOpen(tx: Tx, date: string, field?: string): Promise<void> {
  const books = await readSettings(tx, "books");
  if (!books.closedThrough || !isClosed(date, books)) return;
  throw new DomainError(
    `The books are closed through ${formatDate(books.closedThrough)}, so nothing dated ${formatDate(date)} can be added or changed.`,
    { field },
  );
}

/** Call it before the business zone changes, so that the closed days go on ending when they did. */
export async function keepZoneOfClosedDays(tx: Tx): Promise<void> {
  const { closedThrough: through, formerZones } = await readSettings(tx, "books");
  if (!through || formerZones.some((former) => former.through >= through)) return;
  const { timeZone: zone } = await readSettings(tx, "site");
  await storeSettings(tx, "books", { formerZones: [...formerZones, { zone, through }] });
}
