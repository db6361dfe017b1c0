import { now } from "~/platform/clock";
import { type ConsultingSession, db, type Prisma } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { CLIENT_COLUMNS, type ClientLabel, labelClient } from "../accounts/client-label";
import { NOT_WORKING } from "../accounts/staff.server";
import { callsToCome } from "../basics/calls-to-come";
import { dateAt } from "../basics/days";
import { fullName } from "../basics/format";
import { hasTime, minutesIn } from "../basics/interval";
import { hasTeam } from "../calendars/calendar.server";
import { serviceName } from "../catalog/store.server";
import { readTimer, type TimerReading } from "../sessions/timer";
import { hasSeveralHandlers } from "../tickets/handlers.server";

const SHOWN = 4;

export interface OwnSession {
  id: string;
  client: ClientLabel;
  serviceName: string;
  minutes: number;
}

export interface NextCall extends Omit<OwnSession, "client"> {
  client: Pick<ClientLabel, "name">;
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

type Whose = { staffId?: string };

/** Put this way round, SQLite goes by the status and not through all of somebody's past work. */
function sessionsOf({ staffId }: Whose): Prisma.ConsultingSessionWhereInput {
  return staffId ? { NOT: { staffId: { not: staffId } } } : {};
}

async function nextCalls(whose: Whose, timeZone: string): Promise<NextCall[]> {
  const sessions = await db.consultingSession.findMany({
    where: { status: "scheduled", ...sessionsOf(whose), endsAt: { gt: now() } },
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

async function nextIntroCalls({ staffId }: Whose, timeZone: string): Promise<NextCall[]> {
  const calls = await db.introCall.findMany({
    where: { calendar: { userId: staffId }, ...callsToCome() },
    include: { lead: { select: { firstName: true, lastName: true } } },
    orderBy: { startsAt: "asc" },
    take: SHOWN,
  });
  return calls.map((call) => ({
    id: call.id,
    client: { name: call.lead ? fullName(call.lead) : call.email },
    serviceName: "Intro call",
    minutes: minutesIn(call),
    startsAt: call.startsAt.toISOString(),
    day: dateAt(call.startsAt, timeZone),
  }));
}

async function liveTimers(whose: Whose): Promise<Today["timers"]> {
  const sessions = await db.consultingSession.findMany({
    where: { status: "confirmed", ...sessionsOf(whose) },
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
      OR: [{ assigneeId: staffId }, { assigneeId: null }, { assignee: NOT_WORKING }],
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
  const isAlone = tickets.length > 0 && !(await hasSeveralHandlers());
  return tickets.map(({ id, subject, assigneeId, updatedAt, person }) => ({
    id,
    subject,
    from: fullName(person),
    isMine: isAlone || assigneeId === staffId,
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
  const calls = [...(await nextCalls(whose, timeZone)), ...(await nextIntroCalls(whose, timeZone))];
  return {
    date: dateAt(now(), timeZone),
    calls: calls.sort((a, b) => a.startsAt.localeCompare(b.startsAt)).slice(0, SHOWN),
    timers: await liveTimers(whose),
    tickets: await waitingTickets(actor.id),
  };
}
