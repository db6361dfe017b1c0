import { z } from "zod";
import type { Tx } from "~/platform/db/client.server";
import { authorize } from "../access/scope";
import { auditAccount } from "../accounts/audit.server";
import type { Departure, UserChange } from "../accounts/lockout.server";
import { openTicketsOf } from "../accounts/staff.server";
import { DomainError } from "../basics/errors";
import { checkboxField, lineField, optional } from "../basics/fields";
import { passIntroCall } from "../intro-calls/change.server";
import { ANYONE } from "../sessions/booking-rules";
import { setSessionTime } from "../sessions/set-time.server";
import { finishTimer } from "../sessions/timer-steps.server";
import { TICKET_HANDLERS } from "../tickets/handlers.server";
import { leastBooked } from "../scheduling/consultants.server";
import { colleaguesOf, freeDuring, offering, upcomingOf } from "./bookings.server";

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
  for (const booking of bookings) {
    const free = freeFor(booking);
    const calendar = await leastBooked(tx, to === ANYONE ? offering(free, booking) : free, booking);
    if (!calendar) continue;
    if ("session" in booking) {
      const { session } = booking;
      const { startsAt, calendlyInviteeUri } = session;
      await setSessionTime(tx, {
        actor,
        session,
        startsAt,
        calendar,
        calendlyInviteeUri,
        isHandOver: true,
      });
    } else await passIntroCall(tx, { actor, call: booking.call, calendarId: calendar.id });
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
