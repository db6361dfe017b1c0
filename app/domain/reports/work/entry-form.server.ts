import { now } from "~/platform/clock";
import { db, type DeskTimer, type Project } from "~/platform/db/client.server";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { readClientLabel } from "../../accounts/clients.server";
import { idsOf } from "../../catalog/services";
import { NOT_ENDED } from "../../retainers/find.server";
import { usesOf } from "../../sessions/reservations.server";
import { WORK } from "../../work/accounted.server";
import type { Cover } from "../../work/cover-plan";
import { asCovers } from "../../work/cover.server";
import { elapsedMsOf } from "../../work/desk-timer";
import {
  checkTimer,
  findDeskTimer,
  timerDate,
  timerMinutes,
  type TimerStep,
} from "../../work/desk-timers.server";
import { type EntryStep, findEntry, lockOn, type WorkEntry } from "../../work/entry.server";

/** What the form of an entry knows of a client that it offers. */
export interface ClientHours {
  clientId: string;
  projects: Pick<Project, "id" | "name">[];
  covers: Cover[];
  /** The services of its retainers, which take work even when archived. */
  retained: string[];
}

interface Offered {
  clientIds: string[];
  isTest: boolean;
  /** The entry that is being changed, whose own minutes are free to use again. */
  entry?: WorkEntry;
}

export async function hoursOfClients(
  actor: Principal,
  { clientIds, entry, isTest }: Offered,
): Promise<ClientHours[]> {
  authorize(actor, "work.log");
  const clientId = { in: clientIds };

  const lots = await db.lot.findMany({ where: { clientId, isTest, voidedAt: null } });
  const projects = await db.project.findMany({
    where: { clientId, OR: [{ archivedAt: null }, { id: entry?.session.projectId ?? "" }] },
    orderBy: { name: "asc" },
  });
  const retainers = await db.retainer.findMany({ where: { clientId, ...NOT_ENDED } });
  const own = entry ? await usesOf(db, entry.session.id) : [];
  const covers = (await asCovers(db, lots)).map((cover) => ({
    ...cover,
    minutes: cover.minutes + (own.find(({ lot }) => lot.id === cover.id)?.minutes ?? 0),
  }));

  return clientIds.map((id) => {
    const lotIds = idsOf(lots.filter((lot) => lot.clientId === id));
    return {
      clientId: id,
      projects: projects
        .filter((project) => project.clientId === id)
        .map((project) => ({ id: project.id, name: project.name })),
      retained: retainers.flatMap(
        (retainer) => (retainer.clientId === id && retainer.service) || [],
      ),
      covers: covers.filter((cover) => cover.minutes > 0 && lotIds.includes(cover.lotId)),
    };
  });
}

const WORK_READ = 40;

/** The clients that somebody last worked for, the latest first. */
export async function recentClientIds(actor: Principal): Promise<string[]> {
  const work = await db.consultingSession.findMany({
    where: { ...WORK, staffId: actor.id ?? "", workedOn: { not: null } },
    orderBy: { workedOn: "desc" },
    select: { clientId: true },
    take: WORK_READ,
  });
  return [...new Set(work.map(({ clientId }) => clientId))];
}

export interface ShownEntry {
  entry: WorkEntry;
  clientName: string;
  lock: string | null;
}

export async function entryToChange(step: EntryStep): Promise<ShownEntry> {
  const entry = await findEntry(db, step);
  const { name } = await readClientLabel(db, entry.session.clientId);
  return { entry, clientName: name, lock: lockOn(entry) };
}

export interface TimerToSave {
  fields: Pick<
    DeskTimer,
    "clientId" | "service" | "projectId" | "note" | "isNotCharged" | "isTest"
  >;
  isRunning: boolean;
  elapsedMs: number;
  date: string;
  minutes: number | null;
  /** Why it could not be saved when it stopped. */
  cause: string | null;
}

/** Null once it has been saved or discarded. */
export async function timerToSave(step: TimerStep): Promise<TimerToSave | null> {
  if ((await db.deskTimer.count({ where: { id: step.timerId } })) === 0) return null;
  const timer = await findDeskTimer(db, step);
  const { clientId, service, projectId, note, isNotCharged, isTest, stoppedAt } = timer;
  const checked = stoppedAt && (await checkTimer(db, step.actor, timer));
  return {
    fields: { clientId, service, projectId, note, isNotCharged, isTest },
    isRunning: stoppedAt === null,
    elapsedMs: elapsedMsOf(timer, now()),
    date: timerDate(timer),
    minutes: timerMinutes(timer),
    cause: typeof checked === "string" ? checked : null,
  };
}
