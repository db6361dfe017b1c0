import { now } from "~/platform/clock";
import type { Tx, WorkKind } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import type { ClientReference } from "../accounts/client-reference.server";
import { recordAudit } from "../audit/record.server";
import { formatDate, formatHours } from "../basics/format";
import { clientPurse } from "../ledger/client-purse.server";
import { DESK_WORK } from "../sessions/status";
import { transactOnce } from "../submissions/once.server";
import { allocate, type DatedWork } from "./allocate.server";
import { watchBudget } from "./budget.server";
import type { Accounted } from "./fates";
import {
  assertDayHasRoom,
  assertProject,
  assertService,
  assertWorkDate,
  findWorker,
  ticketAt,
} from "./rules.server";

/** What the form of an entry asks. */
export interface WorkFields extends ClientReference {
  service: string;
  projectId: string | null;
  date: string;
  minutes: number;
  note: string | null;
  isNotCharged: boolean;
}

export interface NewWork extends WorkFields {
  actor: Principal;
  /** The actor's own by default. */
  staffId?: string | null;
  ticketId?: string | null;
  /** By default, whether global test mode is on. */
  isTest?: boolean;
}

/** A new entry that has passed every rule. */
export type CheckedWork = Pick<
  DatedWork,
  | "clientId"
  | "personId"
  | "staffId"
  | "service"
  | "projectId"
  | "ticketId"
  | "isTest"
  | "workedOn"
  | "usedMinutes"
  | "note"
  | "isNotCharged"
  | "agreedRateCents"
> & { kind: WorkKind; packageName: string | null };

export type SavedWork = {
  id: string;
  date: string;
  minutes: number;
  isTest: boolean;
  accounted: Accounted;
};

/** Writes nothing, so a caller may catch its refusal and go on. */
export async function checkWork(reader: Tx, work: NewWork): Promise<CheckedWork> {
  const { actor, projectId, date, minutes, note } = work;
  const worker = await findWorker(reader, actor, work.staffId);
  const { purse: usual, personId } = await clientPurse(reader, work);
  const purse = { ...usual, isTest: work.isTest ?? usual.isTest };
  await assertService(reader, purse);
  await assertProject(reader, { ...purse, projectId });
  await assertWorkDate(reader, worker, date);
  await assertDayHasRoom(reader, { ...purse, staffId: worker.id, date, minutes });
  return {
    ...purse,
    personId,
    projectId,
    note,
    staffId: worker.id,
    ticketId: await ticketAt(reader, purse.clientId, work.ticketId),
    workedOn: date,
    usedMinutes: minutes,
    isNotCharged: work.isNotCharged,
    agreedRateCents: null,
    kind: "desk",
    packageName: DESK_WORK,
  };
}

/** Work that has been done is never refused: what hours do not cover is unbilled. */
export async function recordWork(
  tx: Tx,
  {
    actor,
    work,
    notChargedMinutes,
  }: { actor: Principal; work: CheckedWork; notChargedMinutes: number },
): Promise<SavedWork> {
  const { workedOn: date, usedMinutes: minutes, clientId } = work;
  const at = now();
  const stored = await tx.consultingSession.create({
    data: { ...work, minutes, priceCents: 0, status: "completed", createdAt: at, finishedAt: at },
  });
  const session = { ...stored, ...work };
  const accounted = await allocate(tx, {
    actor,
    session,
    notChargedMinutes,
    reason: "Work logged",
  });

  await recordAudit(tx, {
    actor,
    action: "work.logged",
    summary: `Logged ${formatHours(minutes)} of work on ${formatDate(date)}`,
    clientId,
    subjectId: session.id,
    after: { date, minutes, ...accounted },
  });
  await watchBudget(tx, work.projectId);
  return { id: session.id, date, minutes, isTest: work.isTest, accounted };
}

export async function enterWork(tx: Tx, work: NewWork): Promise<SavedWork> {
  const notChargedMinutes = work.isNotCharged ? work.minutes : 0;
  return recordWork(tx, { actor: work.actor, work: await checkWork(tx, work), notChargedMinutes });
}

export async function addWork(work: NewWork): Promise<SavedWork> {
  authorize(work.actor, "work.log");
  return transactOnce(work.actor, (tx) => enterWork(tx, work));
}
