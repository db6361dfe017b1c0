import { z } from "zod";
import { now } from "~/platform/clock";
import { db, type Prisma, type Tx } from "~/platform/db/client.server";
import { authorize } from "../access/scope";
import { auditAccount } from "../accounts/audit.server";
import { CLIENT_COLUMNS, labelClient } from "../accounts/client-label";
import { type Departure, findUser, type UserChange } from "../accounts/lockout.server";
import { heirOf, openTicketsOf } from "../accounts/staff.server";
import { DomainError } from "../basics/errors";
import { checkboxField, lineField, optional } from "../basics/fields";
import { fullName } from "../basics/format";
import { hasTime, overlaps } from "../basics/interval";
import {
  asOption,
  bookableCalendars,
  type CalendarOption,
  offers,
  type StaffCalendar,
} from "../calendars/calendar.server";
import { takenIn, takenTimes } from "../calendars/free-time.server";
import { idsOf } from "../catalog/services";
import type { Booking } from "../sessions/booking-mails.server";
import { ANYONE } from "../sessions/booking-rules";
import { setSessionTime } from "../sessions/set-time.server";
import { finishTimer } from "../sessions/timer-steps.server";
import { assignableStaff, TICKET_HANDLERS } from "../tickets/handlers.server";
import { leastBooked } from "./consultants.server";

/** Where a leaver's work goes. Whatever is left out gets the default of `staffChanged`. */
export const heirsSchema = z.object({
  /** A calendar's id, or `ANYONE`. */
  bookingsTo: optional(lineField("Bookings")),
  /** A user's id. */
  ticketsTo: optional(lineField("Tickets")),
  /** A calendar's id. */
  clientsTo: optional(lineField("Clients")),
  stopsTimers: checkboxField,
});

export type Heirs = z.infer<typeof heirsSchema>;

const MAX_LISTED = 20;

type NamedBooking = Booking & { client: Prisma.ClientGetPayload<typeof CLIENT_COLUMNS> };

async function upcomingOf(reader: Tx, userId: string): Promise<NamedBooking[]> {
  const sessions = await reader.consultingSession.findMany({
    where: { calendar: { userId }, status: "scheduled", endsAt: { gt: now() } },
    include: { client: CLIENT_COLUMNS },
    orderBy: { startsAt: "asc" },
  });
  return sessions.filter(hasTime);
}

async function colleaguesOf(reader: Tx, userId: string): Promise<StaffCalendar[]> {
  return (await bookableCalendars(reader)).filter(({ holder }) => holder && holder.id !== userId);
}

/** Tells which of the calendars have nothing during one of the bookings, which are in order. */
async function freeDuring(
  reader: Tx,
  calendars: StaffCalendar[],
  bookings: Booking[],
): Promise<(booking: Booking) => StaffCalendar[]> {
  const range = {
    startsAt: bookings[0]?.startsAt ?? now(),
    endsAt: bookings.at(-1)?.endsAt ?? now(),
  };
  const taken = await takenTimes(reader, idsOf(calendars), { range });
  return (booking) =>
    calendars.filter(({ id }) => !takenIn(id, taken).some((time) => overlaps(time, booking)));
}

/** Whom "anyone" may mean for a booking. */
function offering(calendars: StaffCalendar[], { service }: Booking): StaffCalendar[] {
  return calendars.filter((calendar) => offers(calendar, service));
}

export interface HandOverPlan {
  name: string;
  isOwner: boolean;
  /** The owner who takes over the site's one calendar with its bookings, if that is what happens. */
  heir: string | null;
  bookingCount: number;
  /** The first few, each with the colleagues for whom it overlaps. */
  bookings: { id: string; client: string; startsAt: string; overlapsFor: string[] }[];
  bookingOptions: CalendarOption[];
  ticketCount: number;
  ticketOptions: { value: string; label: string }[];
  clientCount: number;
  clientOptions: CalendarOption[];
  /** The clients of their running and paused timers. */
  timers: string[];
}

export async function planHandOver({ actor, userId }: UserChange): Promise<HandOverPlan> {
  authorize(actor, "users.manage");
  const user = await findUser(db, userId);
  const own = await db.calendar.findUnique({ where: { userId } });
  const heir = own && (await heirOf(db, own));
  const bookings = await upcomingOf(db, userId);
  const colleagues = await colleaguesOf(db, userId);
  const freeFor = await freeDuring(db, colleagues, bookings);
  const rows = bookings.map((booking) => ({ booking, free: freeFor(booking) }));

  function option(
    { value, label }: CalendarOption,
    takes: (row: (typeof rows)[number]) => boolean,
  ): CalendarOption {
    const stuck = rows.filter((row) => !takes(row)).length;
    return { value, label: stuck > 0 ? `${label} (${stuck} cannot be moved)` : label };
  }
  const byName = colleagues.map((calendar) =>
    option(asOption(calendar), ({ free }) => free.includes(calendar)),
  );
  const anyone = option(
    { value: ANYONE, label: "Whoever is free" },
    ({ booking, free }) => offering(free, booking).length > 0,
  );

  const timed = await db.consultingSession.findMany({
    where: { staffId: userId, status: "confirmed" },
    select: { client: CLIENT_COLUMNS },
  });
  return {
    name: fullName(user),
    isOwner: user.staffRole === "owner",
    heir: heir && fullName(heir),
    bookingCount: bookings.length,
    bookings: rows.slice(0, MAX_LISTED).map(({ booking, free }) => ({
      id: booking.id,
      client: labelClient(booking.client).name,
      startsAt: booking.startsAt.toISOString(),
      overlapsFor: colleagues
        .filter((calendar) => !free.includes(calendar))
        .map(({ name }) => name),
    })),
    bookingOptions: byName.length > 1 ? [anyone, ...byName] : byName,
    ticketCount: await db.ticket.count({ where: openTicketsOf(userId) }),
    ticketOptions: (await assignableStaff()).filter(({ value }) => value !== userId),
    clientCount: await db.client.count({ where: { consultantId: userId } }),
    clientOptions: colleagues.map(asOption),
    timers: timed.map(({ client }) => labelClient(client).name),
  };
}

function notOnTheList(field: keyof Heirs): DomainError {
  return new DomainError("Choose somebody from the list", { field });
}

export interface HandedOver {
  moved: number;
  /** The bookings that overlap, and so stay where they are. */
  stuck: number;
}

async function moveBookings(
  tx: Tx,
  { actor, userId }: UserChange,
  to: string,
): Promise<HandedOver> {
  const calendars = (await colleaguesOf(tx, userId)).filter(({ id }) => to === ANYONE || id === to);
  if (calendars.length === 0) throw notOnTheList("bookingsTo");
  const bookings = await upcomingOf(tx, userId);
  // They come from one calendar, so none that is moved can be in the way of the next.
  const freeFor = await freeDuring(tx, calendars, bookings);
  let moved = 0;
  for (const session of bookings) {
    const free = freeFor(session);
    const calendar = await leastBooked(tx, to === ANYONE ? offering(free, session) : free, session);
    if (!calendar) continue;
    const { startsAt, calendlyInviteeUri } = session;
    await setSessionTime(tx, {
      actor,
      session,
      startsAt,
      calendar,
      calendlyInviteeUri,
      isHandOver: true,
    });
    moved += 1;
  }
  return { moved, stuck: bookings.length - moved };
}

async function moveTickets(tx: Tx, userId: string, assigneeId: string): Promise<number> {
  const isHandler = await tx.user.count({ where: { id: assigneeId, ...TICKET_HANDLERS } });
  if (!isHandler || assigneeId === userId) throw notOnTheList("ticketsTo");
  return (await tx.ticket.updateMany({ where: openTicketsOf(userId), data: { assigneeId } })).count;
}

async function moveClients(tx: Tx, userId: string, calendarId: string): Promise<number> {
  const calendar = (await colleaguesOf(tx, userId)).find(({ id }) => id === calendarId);
  if (!calendar) throw notOnTheList("clientsTo");
  const data = { consultantId: calendar.userId };
  return (await tx.client.updateMany({ where: { consultantId: userId }, data })).count;
}

async function stopTimers(tx: Tx, { actor, userId }: UserChange): Promise<number> {
  const timed = await tx.consultingSession.findMany({
    where: { staffId: userId, status: "confirmed" },
  });
  for (const { id } of timed) await finishTimer(tx, { actor, sessionId: id });
  return timed.length;
}

async function handOver(tx: Tx, change: UserChange, heirs: Heirs): Promise<HandedOver> {
  const { actor, userId } = change;
  const { bookingsTo, ticketsTo, clientsTo, stopsTimers } = heirs;
  const outcome = bookingsTo ? await moveBookings(tx, change, bookingsTo) : { moved: 0, stuck: 0 };
  const after = {
    bookings: outcome.moved,
    tickets: ticketsTo ? await moveTickets(tx, userId, ticketsTo) : 0,
    clients: clientsTo ? await moveClients(tx, userId, clientsTo) : 0,
    timers: stopsTimers ? await stopTimers(tx, change) : 0,
  };
  if (Object.values(after).some(Boolean)) {
    await auditAccount(tx, {
      actor,
      userId,
      action: "user.handed_over",
      summary: "Handed over their work",
      after,
    });
  }
  return outcome;
}

/** Takes a step, such as disabling somebody, and passes on their work in the same transaction. */
export async function departAfterHandOver(
  change: UserChange,
  heirs: Heirs,
  step: (departure: Departure) => Promise<void>,
): Promise<HandedOver> {
  authorize(change.actor, "users.manage");
  let outcome: HandedOver = { moved: 0, stuck: 0 };
  await step({
    ...change,
    async handOver(tx) {
      outcome = await handOver(tx, change, heirs);
    },
  });
  return outcome;
}
