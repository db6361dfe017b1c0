/** What somebody would leave behind, for the dialog that asks where it goes. */
import { db } from "~/platform/db/client.server";
import { authorize } from "../access/scope";
import { CLIENT_COLUMNS, labelClient } from "../accounts/client-label";
import { findUser, type UserChange } from "../accounts/lockout.server";
import { heirOf, openTicketsOf } from "../accounts/staff.server";
import { fullName } from "../basics/format";
import { asOption, type CalendarOption } from "../calendars/calendar.server";
import { ANYONE } from "../sessions/booking-rules";
import { assignableStaff } from "../tickets/handlers.server";
import { colleaguesOf, freeDuring, offering, upcomingOf } from "./bookings.server";

const MAX_LISTED = 20;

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
      client: booking.name,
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
