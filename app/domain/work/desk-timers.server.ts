import { now } from "~/platform/clock";
import { type DeskTimer, transact, type Tx, type User } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { type ClientReference, resolveClient } from "../accounts/client-reference.server";
import { findOpenClient } from "../accounts/clients.server";
import { dateAt } from "../basics/days";
import { DomainError, found } from "../basics/errors";
import { idsOf } from "../catalog/services";
import { activeServices } from "../catalog/store.server";
import { recordEvent } from "../events/record.server";
import { isGlobalTestMode, settings, timeZoneOf } from "../settings/store.server";
import { transactOnce } from "../submissions/once.server";
import { elapsedMsOf, timedMinutes } from "./desk-timer";
import {
  type CheckedWork,
  checkWork,
  enterWork,
  recordWork,
  type SavedWork,
  type WorkFields,
} from "./enter.server";
import { findEntry } from "./entry.server";
import {
  assertMayChangeWorkOf,
  assertProject,
  assertService,
  findWorker,
  latestWorkDate,
  ticketAt,
} from "./rules.server";

export interface TimerStep {
  actor: Principal;
  timerId: string;
}

/** `waiting` says why a timer that has stopped cannot be saved yet. */
export type StopOutcome = { saved: SavedWork } | { waiting: string };

export type StaffTimer = DeskTimer & { staff: User };

export async function findDeskTimer(
  reader: Tx,
  { actor, timerId }: TimerStep,
): Promise<StaffTimer> {
  const timer = await reader.deskTimer.findUnique({
    where: { id: timerId },
    include: { staff: true },
  });
  if (!timer) {
    throw new DomainError("This timer has already been saved or discarded.", { code: "not_found" });
  }
  assertMayChangeWorkOf(actor, timer.staffId);
  return timer;
}

/** The day on which it was started, where its owner is. */
export function timerDate({ startedAt, staff }: StaffTimer): string {
  const [date, latest] = [dateAt(startedAt, timeZoneOf(staff)), latestWorkDate(staff)];
  return date < latest ? date : latest;
}

export function timerMinutes(timer: DeskTimer): number | null {
  return timedMinutes(elapsedMsOf(timer, now()), settings().work.roundingMinutes);
}

/** The entry that a stopped timer makes, or the reason why it cannot yet. */
export async function checkTimer(
  reader: Tx,
  actor: Principal,
  timer: StaffTimer,
): Promise<CheckedWork | string> {
  const { clientId: client, service } = timer;
  const minutes = timerMinutes(timer);
  if (minutes === null) return "It ran for more than 10 hours. Enter how long you really worked.";
  if (!client) return "Choose a client to save it.";
  if (!service) return "Choose a service to save it.";
  try {
    const date = timerDate(timer);
    return await checkWork(reader, { ...timer, actor, client, service, date, minutes });
  } catch (error) {
    if (error instanceof DomainError) return error.message;
    throw error;
  }
}

async function stop(tx: Tx, actor: Principal, timer: StaffTimer): Promise<StopOutcome> {
  const where = { id: timer.id };
  const stoppedAt = timer.stoppedAt ?? now();
  const work = await checkTimer(tx, actor, { ...timer, stoppedAt });
  await recordEvent(tx, { type: "desk.timer_stopped", subjectId: timer.id });

  if (typeof work === "string") {
    await tx.deskTimer.update({ where, data: { stoppedAt } });
    return { waiting: work };
  }
  await tx.deskTimer.delete({ where });
  const notChargedMinutes = timer.isNotCharged ? work.usedMinutes : 0;
  return { saved: await recordWork(tx, { actor, work, notChargedMinutes }) };
}

export async function stopDeskTimer(step: TimerStep): Promise<StopOutcome> {
  authorize(step.actor, "work.log");
  return transactOnce(step.actor, async (tx) =>
    stop(tx, step.actor, await findDeskTimer(tx, step)),
  );
}

/** What a timer is started from. With none of these, its details come later. */
export interface TimerOrigin {
  clientId?: string | null;
  ticketId?: string | null;
  /** An earlier entry, which it goes on with. */
  entryId?: string | null;
}

type Subject = Partial<
  Pick<DeskTimer, "clientId" | "service" | "projectId" | "ticketId" | "note" | "isNotCharged">
>;

/** What was last done for the client, or else the one service that it holds hours for. */
async function likelyService(tx: Tx, clientId: string): Promise<string | null> {
  const service = { in: idsOf(activeServices()) };
  const last = await tx.consultingSession.findFirst({
    where: { clientId, service, archivedAt: null, status: "completed" },
    orderBy: { finishedAt: "desc" },
  });
  if (last) return last.service;
  const [held, another] = await tx.lot.groupBy({
    by: "service",
    where: { clientId, service, voidedAt: null },
  });
  return held && !another ? held.service : null;
}

async function subjectOfTimer(tx: Tx, actor: Principal, origin: TimerOrigin): Promise<Subject> {
  if (origin.entryId) {
    const { session } = await findEntry(tx, { actor, entryId: origin.entryId });
    const { clientId, service, projectId, ticketId, note, isNotCharged } = session;
    await findOpenClient(tx, clientId);
    return {
      clientId,
      service,
      projectId,
      ticketId,
      note,
      isNotCharged,
    };
  }
  if (origin.ticketId) {
    const { id, clientId } = found(
      await tx.ticket.findUnique({ where: { id: origin.ticketId } }),
      "ticket",
    );
    return { clientId, ticketId: id, service: await likelyService(tx, clientId) };
  }
  if (!origin.clientId) return {};
  const { clientId } = await resolveClient(tx, { client: origin.clientId });
  return { clientId, service: await likelyService(tx, clientId) };
}

/** Returns what became of the timer that was running until now, if one was. */
export async function startDeskTimer({
  actor,
  ...origin
}: TimerOrigin & { actor: Principal }): Promise<StopOutcome | null> {
  authorize(actor, "work.log");
  return transactOnce(actor, async (tx) => {
    const staff = await findWorker(tx, actor);
    const subject = await subjectOfTimer(tx, actor, origin);
    const running = await tx.deskTimer.findFirst({ where: { staffId: staff.id, stoppedAt: null } });
    const outcome = running && (await stop(tx, actor, { ...running, staff }));

    const { id } = await tx.deskTimer.create({
      data: { ...subject, staffId: staff.id, isTest: isGlobalTestMode(), startedAt: now() },
    });
    await recordEvent(tx, { type: "desk.timer_started", subjectId: id });
    return outcome;
  });
}

type TimerDetails = ClientReference &
  Pick<DeskTimer, "service" | "projectId" | "note" | "isNotCharged">;

/** Any of them may stay open while the timer runs. */
export async function describeDeskTimer(step: TimerStep & TimerDetails): Promise<void> {
  const { service, projectId, note, isNotCharged } = step;
  authorize(step.actor, "work.log");
  await transact(async (tx) => {
    const timer = await findDeskTimer(tx, step);
    const clientId = step.client ? (await resolveClient(tx, step)).clientId : timer.clientId;
    if (service) await assertService(tx, { clientId: clientId ?? "", service });
    await assertProject(tx, { clientId: clientId ?? "", projectId });
    const ticketId = await ticketAt(tx, clientId ?? "", timer.ticketId);

    await tx.deskTimer.update({
      where: { id: timer.id },
      data: { clientId, service, projectId, ticketId, note, isNotCharged },
    });
    await recordEvent(tx, { type: "desk.timer_changed", subjectId: timer.id });
  });
}

async function endTimer(tx: Tx, step: TimerStep): Promise<DeskTimer> {
  const timer = await findDeskTimer(tx, step);
  await tx.deskTimer.delete({ where: { id: timer.id } });
  await recordEvent(tx, { type: "desk.timer_stopped", subjectId: timer.id });
  return timer;
}

/** Saves a timer as the entry that its owner has filled in. */
export async function saveDeskTimer(step: TimerStep & WorkFields): Promise<SavedWork> {
  authorize(step.actor, "work.log");
  return transactOnce(step.actor, async (tx) => {
    const { staffId, ticketId, isTest } = await endTimer(tx, step);
    return enterWork(tx, { ...step, staffId, ticketId, isTest });
  });
}

export async function discardDeskTimer(step: TimerStep): Promise<void> {
  authorize(step.actor, "work.log");
  return transactOnce(step.actor, async (tx): Promise<undefined> => {
    await endTimer(tx, step);
  });
}
