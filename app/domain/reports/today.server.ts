import { now } from "~/platform/clock";
import { type ConsultingSession, db, type Prisma } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { CLIENT_COLUMNS, type ClientLabel, labelClient } from "../accounts/client-label";
import { dateAt } from "../basics/days";
import { fullName } from "../basics/format";
import { hasTime } from "../basics/interval";
import { hasTeam } from "../calendars/calendar.server";
import { serviceName } from "../catalog/store.server";
import { readTimer, type TimerReading } from "../sessions/timer";
import { TICKET_HANDLERS } from "../tickets/handlers.server";

const SHOWN = 4;

export interface OwnSession {
  id: string;
  client: ClientLabel;
  serviceName: string;
  minutes: number;
}

export interface NextCall extends OwnSession {
  startsAt: string;
  /** Its date in the viewer's zone. */
  day: string;
}

/** What one member of staff has in hand. */
export interface Today {
  date: string;
  calls: NextCall[];
  timers: (OwnSession & { timer: TimerReading })[];
  /** Theirs and those that nobody has taken, the longest wait first. */
  tickets: { id: string; subject: string; from: string; isMine: boolean; waitingSince: string }[];
}

function ownSession(
  session: ConsultingSession & { client: Prisma.ClientGetPayload<typeof CLIENT_COLUMNS> },
): OwnSession {
  const { id, client, service, minutes } = session;
  return { id, client: labelClient(client), serviceName: serviceName(service), minutes };
}

type Whose = Pick<Prisma.ConsultingSessionWhereInput, "staffId">;

async function nextCalls(whose: Whose, timeZone: string): Promise<NextCall[]> {
  const sessions = await db.consultingSession.findMany({
    where: { status: "scheduled", ...whose, endsAt: { gt: now() } },
    include: { client: CLIENT_COLUMNS },
    orderBy: { startsAt: "asc" },
    take: SHOWN,
  });
  return sessions.filter(hasTime).map((session) => ({
    ...ownSession(session),
    startsAt: session.startsAt.toISOString(),
    day: dateAt(session.startsAt, timeZone),
  }));
}

async function liveTimers(whose: Whose): Promise<Today["timers"]> {
  const sessions = await db.consultingSession.findMany({
    where: { status: "confirmed", ...whose },
    include: { client: CLIENT_COLUMNS, timer: true },
    orderBy: { timer: { startedAt: "desc" } },
    take: SHOWN,
  });
  return sessions.flatMap(({ timer, ...session }) =>
    timer ? { ...ownSession(session), timer: readTimer(timer, session.minutes, now()) } : [],
  );
}

async function waitingTickets(staffId: string): Promise<Today["tickets"]> {
  const tickets = await db.ticket.findMany({
    // The ticket of somebody who has left the staff is nobody's.
    where: {
      awaitsStaff: true,
      OR: [{ assigneeId: staffId }, { assignee: { isNot: TICKET_HANDLERS } }],
    },
    select: {
      id: true,
      subject: true,
      assigneeId: true,
      updatedAt: true,
      person: { select: { firstName: true, lastName: true } },
    },
    orderBy: { updatedAt: "asc" },
    take: SHOWN,
  });
  return tickets.map(({ id, subject, assigneeId, updatedAt, person }) => ({
    id,
    subject,
    from: fullName(person),
    isMine: assigneeId === staffId,
    waitingSince: updatedAt.toISOString(),
  }));
}

/** Null for a role that takes no calls and answers no tickets. */
export async function todayOf(actor: Principal, timeZone: string): Promise<Today | null> {
  if (actor.kind !== "staff" || !can(actor, "sessions.run") || !can(actor, "tickets.handle"))
    return null;
  // The owners of a site of one calendar share it, whichever of them holds it.
  const sharesAll = can(actor, "schedule.oversee") && !(await hasTeam(db));
  const whose = sharesAll ? {} : { staffId: actor.id };
  return {
    date: dateAt(now(), timeZone),
    calls: await nextCalls(whose, timeZone),
    timers: await liveTimers(whose),
    tickets: await waitingTickets(actor.id),
  };
}
