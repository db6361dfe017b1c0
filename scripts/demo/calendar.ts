import { asPerson } from "~/domain/access/principal";
import { dateAt } from "~/domain/basics/days";
import { addDaysOff, addEvent } from "~/domain/calendars/blocks.server";
import { uploadCalendar } from "~/domain/calendars/busy/calendars.server";
import { writeCalendar } from "~/domain/calendars/invitation.server";
import { scheduleSession } from "~/domain/scheduling/book.server";
import { cancelBooking, markNoShow } from "~/domain/scheduling/cancel-booking.server";
import { startTimer } from "~/domain/sessions/timer-steps.server";
import { settings } from "~/domain/settings/store.server";
import { fromNow, MINUTE_MS, setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import type { Cast } from "./cast";
import { book } from "./past-year";
import { type Happening, workday } from "./timeline";

async function missCall({ admin: actor, depot }: Cast): Promise<void> {
  const sessionId = await book(depot, "crm-solutions", 30, workday(-8, 16), { actor });
  setClock(workday(-8, 17));
  await markNoShow({ actor, sessionId, returnsMinutes: false });
}

async function moveThenCancel({ client }: Cast): Promise<void> {
  const sessionId = await book(client, "web-development", 30, workday(14, 11));
  const change = { actor: asPerson(client), sessionId };
  await scheduleSession({ ...change, startsAt: workday(14, 15) });
  await cancelBooking({ ...change, reason: "The launch has been put back" });
}

export function brokenPlans(cast: Cast): Happening[] {
  return [
    { at: workday(-8, 8), happen: () => missCall(cast) },
    { at: workday(-3, 8), happen: () => moveThenCancel(cast) },
  ];
}

/** A call that began some minutes ago, so that a timer is running when the demo opens. */
export async function startCall({ admin, client }: Cast): Promise<void> {
  const startsAt = fromNow(-12 * MINUTE_MS);
  setClock(fromNow(-30 * MINUTE_MS));
  const sessionId = await book(client, "web-development", 60, startsAt, { actor: admin });
  setClock(startsAt);
  await startTimer({ actor: admin, sessionId });
  setClock(null);
}

export async function fillCalendar({ admin, client, clinic, depot }: Cast): Promise<void> {
  await book(depot, "ai-integration", 60, workday(1, 14), { actor: admin });
  await book(client, "ai-integration", 45, workday(3, 10));
  await book(clinic, "crm-solutions", 30, workday(6, 13));

  const { timeZone } = settings().site;
  const dateIn = (days: number): string => dateAt(workday(days, 9), timeZone);
  const planning = { title: "Team planning", date: dateIn(1), from: 9 * 60, to: 10 * 60 };
  await addEvent(admin, { kind: "internal", ...planning, timeZone });
  await addDaysOff(admin, { firstDay: dateIn(11), lastDay: null, title: "Conference" });

  const lunch = { start: workday(1, 12), end: workday(1, 13), repeating: "RRULE:FREQ=WEEKLY" };
  const bytes = Buffer.from(writeCalendar([lunch], { name: "Personal" }));
  await uploadCalendar(admin, { name: "personal.ics", bytes });
}

/** The second consultant's week, with a call for a colleague of the client. */
export async function fillSecondCalendar({
  consultant: actor,
  member,
  clinic,
}: Cast): Promise<void> {
  const { id: consultant } = await db.calendar.findUniqueOrThrow({ where: { userId: actor.id } });
  await book(clinic, "crm-solutions", 45, workday(1, 14), { actor, consultant });
  await book(member, "web-development", 30, workday(3, 10), { consultant });
}
