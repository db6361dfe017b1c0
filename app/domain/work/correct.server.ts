import { now } from "~/platform/clock";
import type { Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { resolveClient } from "../accounts/client-reference.server";
import { recordAudit } from "../audit/record.server";
import { formatDate, formatHours } from "../basics/format";
import { agreedRateOf } from "../sessions/bill-afterwards.server";
import { returnUsedMinutes } from "../sessions/reservations.server";
import { transactOnce } from "../submissions/once.server";
import { accountOf } from "./accounted.server";
import { allocate } from "./allocate.server";
import { watchBudget } from "./budget.server";
import { type CheckedWork, recordWork, type SavedWork, type WorkFields } from "./enter.server";
import { type EntryStep, findOpenEntry, type WorkEntry } from "./entry.server";
import { notChargedAfter } from "./fates";
import {
  assertDayHasRoom,
  assertProject,
  assertService,
  assertWorkDate,
  ticketAt,
} from "./rules.server";

export type WorkEdit = EntryStep & WorkFields;

/**
 * Reverses all of an entry. Its record stays for the statement's sake, but not its note, which
 * may have been about another client.
 */
async function withdraw(
  tx: Tx,
  actor: Principal,
  { session, accounted }: WorkEntry,
  reason: string,
): Promise<void> {
  const { id, clientId, workedOn: date, usedMinutes: minutes } = session;
  await returnUsedMinutes(tx, { actor, session, reason, minutes: accounted.covered });
  await tx.uncoveredWork.deleteMany({ where: { sessionId: id } });
  await tx.consultingSession.update({
    where: { id },
    data: {
      usedMinutes: 0,
      usedCents: 0,
      note: null,
      projectId: null,
      ticketId: null,
      archivedAt: session.archivedAt ?? now(),
    },
  });
  await recordAudit(tx, {
    actor,
    action: "work.removed",
    summary: `${reason}: ${formatHours(minutes)} on ${formatDate(date)}`,
    clientId,
    subjectId: id,
    before: { date, minutes, ...accounted },
  });
  await watchBudget(tx, session.projectId);
}

/** The entry as it is to be. */
async function checkEdit(tx: Tx, { session }: WorkEntry, edit: WorkEdit): Promise<CheckedWork> {
  const { service, projectId, date, minutes, note } = edit;
  const { id, staffId, isTest, kind, packageName } = session;
  // A client that has been closed keeps its work, but can no longer be chosen.
  const keepsClient = !edit.client || edit.client === session.clientId;
  const chosen = keepsClient ? null : await resolveClient(tx, edit);
  const clientId = chosen?.clientId ?? session.clientId;

  await assertService(tx, { clientId, service }, session.service);
  await assertProject(tx, { clientId, projectId }, session.projectId);
  if (date !== session.workedOn) {
    await assertWorkDate(tx, await tx.user.findUnique({ where: { id: staffId ?? "" } }), date);
  }
  if (date !== session.workedOn || minutes > session.usedMinutes) {
    await assertDayHasRoom(tx, { staffId, isTest, date, minutes, exceptId: id });
  }
  return {
    clientId,
    personId: chosen ? (chosen.person?.id ?? null) : session.personId,
    ticketId: await ticketAt(tx, clientId, session.ticketId),
    isNotCharged: edit.isNotCharged,
    agreedRateCents: clientId === session.clientId ? agreedRateOf(session) : null,
    staffId,
    service,
    projectId,
    isTest,
    note,
    kind,
    packageName,
    workedOn: date,
    usedMinutes: minutes,
  };
}

async function changeInPlace(
  tx: Tx,
  entry: WorkEntry,
  { actor, work, notChargedMinutes }: Parameters<typeof recordWork>[1],
): Promise<SavedWork> {
  const { session: before } = entry;
  const { id } = before;
  const { workedOn: date, usedMinutes: minutes } = work;
  const hasNewDate = date !== before.workedOn;
  const movesMinutes =
    before.kind !== "imported" &&
    (hasNewDate ||
      minutes !== before.usedMinutes ||
      notChargedMinutes !== entry.accounted.notCharged);

  const stored = await tx.consultingSession.update({
    where: { id },
    data: {
      ...work,
      // A session that was never billed, or whose bill no longer stands, becomes work like any other.
      ...(movesMinutes && before.billing === "afterwards" && { billing: "prepaid", orderId: null }),
      minutes: before.kind === "call" ? Math.max(before.minutes, minutes) : minutes,
    },
  });
  const session = { ...stored, ...work };
  if (movesMinutes) {
    const change = { before: entry.accounted, notChargedMinutes, formerDate: before.workedOn };
    await allocate(tx, { actor, session, ...change, reason: "Work corrected" });
  }

  const accounted = await accountOf(tx, session);
  await recordAudit(tx, {
    actor,
    action: "work.corrected",
    summary: `Corrected work, which is now ${formatHours(minutes)} on ${formatDate(date)}`,
    clientId: work.clientId,
    subjectId: id,
    before: { date: before.workedOn, minutes: before.usedMinutes, ...entry.accounted },
    after: { date, minutes, ...accounted },
  });
  for (const projectId of new Set([before.projectId, work.projectId])) {
    await watchBudget(tx, projectId);
  }
  return { id, date, minutes, isTest: work.isTest, accounted };
}

/** Work that changes its client or service is reversed and entered anew, since its ledger entries cannot follow. */
export async function changeEntry(tx: Tx, entry: WorkEntry, edit: WorkEdit): Promise<SavedWork> {
  const { actor } = edit;
  const { session } = entry;
  const work = await checkEdit(tx, entry, edit);
  const change = {
    actor,
    work,
    notChargedMinutes: notChargedAfter(
      { ...entry.accounted, isNotCharged: session.isNotCharged },
      edit,
    ),
  };

  const staysPut = work.clientId === session.clientId && work.service === session.service;
  if (staysPut || session.kind === "imported") return changeInPlace(tx, entry, change);

  const isSameClient = work.clientId === session.clientId;
  await withdraw(tx, actor, entry, isSameClient ? "Work moved to another service" : "Work removed");
  // What was written off for one client is no gift to another.
  const notChargedMinutes = isSameClient || edit.isNotCharged ? change.notChargedMinutes : 0;
  return recordWork(tx, { ...change, notChargedMinutes });
}

export function removeEntry(tx: Tx, actor: Principal, entry: WorkEntry): Promise<void> {
  return withdraw(tx, actor, entry, "Work removed");
}

export async function correctWork(edit: WorkEdit): Promise<SavedWork> {
  authorize(edit.actor, "work.log");
  return transactOnce(edit.actor, async (tx) =>
    changeEntry(tx, await findOpenEntry(tx, edit), edit),
  );
}

export async function removeWork(step: EntryStep): Promise<void> {
  authorize(step.actor, "work.log");
  return transactOnce(step.actor, async (tx): Promise<undefined> => {
    await removeEntry(tx, step.actor, await findOpenEntry(tx, step));
  });
}
