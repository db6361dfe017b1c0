import { now } from "~/platform/clock";
import { db, Prisma, type Retainer, transact, type Tx } from "~/platform/db/client.server";
import { forEachDespiteFailures } from "~/platform/worker.server";
import { type Principal, SYSTEM } from "../access/principal";
import { authorize } from "../access/scope";
import { raiseFlag } from "../audit/flags.server";
import { addDays } from "../basics/days";
import { DomainError } from "../basics/errors";
import { formatDate } from "../basics/format";
import { capMinutes } from "../ledger/capped.server";
import { lastInstantOf } from "../ledger/expiry.server";
import { renewalAfter } from "../periods/calendar";
import { aboveCap, comingTerms, retainerTerms } from "../periods/terms";
import { issueDraft } from "../receivables/issue.server";
import { businessDate } from "../settings/books.server";
import { transactOnce } from "../submissions/once.server";
import { draftRenewal } from "./bill.server";
import { auditRetainer, findUnended, NOT_ENDED, type StepAsShown } from "./find.server";
import {
  clearHold,
  failureFlag,
  holdOn,
  MAX_MISSED,
  renewalsDue,
  reportHold,
} from "./holds.server";
import { mailStatement } from "./mails.server";
import { goesOn, retainerPath, stateOf } from "./standing";

/** Expires what would be carried above the cap, the oldest first. */
async function applyCap(tx: Tx, actor: Principal, retainer: Retainer): Promise<void> {
  const { id: retainerId, renewsOn, rolloverCapMinutes } = retainer;
  const lastDay = addDays(renewsOn, -1);
  const carried = await tx.lot.findMany({
    where: {
      period: { retainerId },
      voidedAt: null,
      OR: [{ expiresAt: null }, { expiresAt: { gt: lastInstantOf(lastDay) } }],
    },
    orderBy: { validFromOn: "asc" },
  });
  for (const { lot, minutes } of aboveCap(carried, rolloverCapMinutes)) {
    await capMinutes(tx, { actor, lot, lastDay, minutes });
  }
}

interface Renewal {
  actor: Principal;
  /** One of several that were missed. They wait as drafts. */
  isOneOfSeveral: boolean;
  /** The latest that is due, which alone mails a statement. */
  isLatest: boolean;
}

/** Settles the period that has ended, and opens the next if there is one. Returns the retainer as it then is. */
async function renewOnce(
  tx: Tx,
  before: Retainer,
  { actor, isOneOfSeveral, isLatest }: Renewal,
): Promise<Retainer> {
  const { id, renewsOn, renewalDay, endsOn } = before;
  await applyCap(tx, actor, before);
  // Terms that were to come never hold for one that ends.
  const retainer = { ...before, ...(endsOn ? {} : comingTerms(before)), nextTerms: null };
  if (isLatest || !goesOn(retainer)) await mailStatement(tx, retainer);

  const draft = await draftRenewal(tx, actor, retainer);
  if (draft && !retainer.needsReview && !isOneOfSeveral) await issueDraft(tx, actor, draft.id);
  if (goesOn(retainer)) {
    const summary = `Opened the period from ${formatDate(renewsOn)} of the retainer ${retainer.name}`;
    await auditRetainer(tx, retainer, { actor, action: "retainer.renewed", summary });
  } else if (endsOn) {
    const summary = `The retainer ${retainer.name} ended on ${formatDate(endsOn)}`;
    await auditRetainer(tx, retainer, { actor, action: "retainer.ended", summary });
  }

  return tx.retainer.update({
    where: { id },
    data: {
      ...retainerTerms(retainer),
      nextTerms: Prisma.DbNull,
      renewsOn: renewalAfter(renewsOn, renewalDay),
      endedAt: endsOn ? now() : null,
    },
  });
}

/** Makes each renewal that is due, in one transaction so that a crash cannot change which are drafts. */
export async function catchUp(tx: Tx, actor: Principal, due: Retainer): Promise<void> {
  const days = renewalsDue(due).slice(0, MAX_MISSED);
  const isOneOfSeveral = days.length > 1 && goesOn(due);
  await clearHold(tx, due);
  let retainer = due;
  for (const day of days) {
    if (retainer.endedAt) break;
    retainer = await renewOnce(tx, retainer, {
      actor,
      isOneOfSeveral,
      isLatest: day === days.at(-1),
    });
  }
}

async function renewUnlessHeld(tx: Tx, id: string): Promise<void> {
  const retainer = await tx.retainer.findUnique({ where: { id, ...NOT_ENDED } });
  if (!retainer || retainer.renewsOn > businessDate()) return;
  // A wrong clock must not carry a paused one's next renewal years ahead.
  if (!retainer.endsOn && retainer.pausedFromOn && renewalsDue(retainer).length > MAX_MISSED)
    return;
  const cause = await holdOn(tx, retainer);
  await (cause ? reportHold(tx, retainer, cause) : catchUp(tx, SYSTEM, retainer));
}

/** A refusal, such as of a total that is too large, is for staff to mend, and not a fault of the job. */
async function renewOrFlag({ id, name }: Pick<Retainer, "id" | "name">): Promise<void> {
  try {
    await transact((tx) => renewUnlessHeld(tx, id));
  } catch (error) {
    if (!(error instanceof DomainError)) throw error;
    const message = `The retainer ${name} could not renew. ${error.message}`;
    await transact((tx) =>
      raiseFlag(tx, { key: failureFlag(id), topic: "payment", path: retainerPath(id), message }),
    );
  }
}

export async function renewRetainers(): Promise<void> {
  const due = await db.retainer.findMany({
    where: { ...NOT_ENDED, renewsOn: { lte: businessDate() } },
    select: { id: true, name: true },
    orderBy: { renewsOn: "asc" },
  });
  await forEachDespiteFailures(due, renewOrFlag);
}

/** Overrides a hold. `renewsOn` is the renewal that the page showed as waiting. */
export function renewNow(step: StepAsShown): Promise<void> {
  authorize(step.actor, "payments.manage");
  return transactOnce(step.actor, async (tx): Promise<undefined> => {
    const retainer = await findUnended(tx, step, "payments.manage");
    if (retainer.renewsOn !== step.renewsOn || stateOf(retainer, businessDate()) !== "waiting") {
      throw new DomainError("That renewal is no longer waiting.");
    }
    await catchUp(tx, step.actor, retainer);
  });
}
