import { asPerson, asStaff } from "~/domain/access/principal";
import { spanOfDates } from "~/domain/basics/days";
import { freeSlots } from "~/domain/calendars/free-time.server";
import { balancesOf } from "~/domain/ledger/balance.server";
import type { MailContent } from "~/domain/mail/content";
import { bookSession } from "~/domain/scheduling/book.server";
import { db, type User } from "~/platform/db/client.server";
import { buy, makeClient } from "../../sandbox/samples/factories";

export async function clientWithAnHour(details: Partial<User> = {}): Promise<User> {
  const client = await makeClient(details);
  await buy(client, "hours-1");
  return client;
}

export function asClient(client: User) {
  return { actor: asPerson(client) };
}

/** Books out of the client's web development balance, by the client unless an admin is given. */
export function book(client: User, startsAt: string | Date, minutes = 30, admin?: User) {
  return bookSession({
    ...(admin ? { actor: asStaff(admin) } : asClient(client)),
    clientId: client.id,
    service: "web-development",
    isTest: false,
    minutes,
    startsAt: new Date(startsAt),
  });
}

export async function availableTo(client: User): Promise<number | undefined> {
  return (await balancesOf(db, client.id))[0]?.availableMinutes;
}

/** The half-hour slots of one New York day, as UTC clock readings such as "14:00". */
export async function slotsOn(date: string): Promise<string[]> {
  const within = spanOfDates(date, date, "America/New_York");
  const slots = await freeSlots(db, { within, minutes: 30, isAdmin: false });
  return slots.map((slot) => slot.toISOString().slice(11, 16));
}

export async function mailsAbout(subject: string): Promise<(MailContent & { to: string })[]> {
  const mails = await db.mail.findMany({
    where: { subject: { contains: subject } },
    orderBy: { id: "asc" },
  });
  return mails.map((mail) => ({ ...(mail.content as MailContent), to: mail.recipient }));
}

/** An iCalendar file. Each event is given as its lines. */
export function calendarOf(...events: string[][]): string {
  const lines = events.flatMap((event) => ["BEGIN:VEVENT", ...event, "END:VEVENT"]);
  return ["BEGIN:VCALENDAR", "VERSION:2.0", ...lines, "END:VCALENDAR", ""].join("\r\n");
}
