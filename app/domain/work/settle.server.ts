/** Unbilled work that is covered from hours, or written off. */
import { db, type Tx, type UncoveredWork } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError } from "../basics/errors";
import { formatHours, formatMoney } from "../basics/format";
import { prorate, sum } from "../basics/numbers";
import { idsOf } from "../catalog/services";
import { lotsServing } from "../ledger/balance.server";
import { watchingBalance } from "../ledger/low-balance.server";
import { transactOnce } from "../submissions/once.server";
import { UNBILLED } from "./accounted.server";
import { type DatedWork, revalue } from "./allocate.server";
import { type Cover, planCover } from "./cover-plan";
import { asCovers, coverFromHours } from "./cover.server";
import { isDated } from "./entry.server";

/** Keeps one transaction short. */
const MAX_SETTLED = 200;

export interface UnbilledChoice {
  actor: Principal;
  clientId: string;
  /** All of the client's, if none is named. */
  entryId?: string | null;
}

export type UnbilledPart = UncoveredWork & { session: DatedWork };

/** The oldest first. */
async function chosenParts(
  reader: Tx,
  { clientId, entryId }: UnbilledChoice,
): Promise<UnbilledPart[]> {
  const parts = await reader.uncoveredWork.findMany({
    where: { ...UNBILLED, session: { ...UNBILLED.session, clientId, id: entryId ?? undefined } },
    include: { session: true },
    orderBy: [{ session: { workedOn: "asc" } }, { id: "asc" }],
    take: MAX_SETTLED,
  });
  return parts.flatMap(({ session, ...part }) => (isDated(session) ? { ...part, session } : []));
}

export function worthOfParts(parts: Pick<UncoveredWork, "minutes" | "rateCents">[]): number {
  return prorate(sum(parts.map(({ minutes, rateCents }) => minutes * rateCents)), 1, 60);
}

/** How many of the parts' minutes the client's hours would cover. */
async function coverableMinutes(reader: Tx, parts: UnbilledPart[]): Promise<number> {
  const coversByService = new Map<string, Cover[]>();
  const taken = new Map<string, number>();
  for (const { session, minutes } of parts) {
    const covers =
      coversByService.get(session.service) ??
      (await asCovers(reader, await lotsServing(reader, session)));
    coversByService.set(session.service, covers);

    const left = covers.map((lot) => ({ ...lot, minutes: lot.minutes - (taken.get(lot.id) ?? 0) }));
    for (const step of planCover(left, { date: session.workedOn, minutes })) {
      taken.set(step.lot.id, (taken.get(step.lot.id) ?? 0) + step.minutes);
    }
  }
  return sum([...taken.values()]);
}

export interface Settlement {
  entries: number;
  minutes: number;
  worthCents: number;
  coverableMinutes: number;
  /** There may be more, for another go. */
  isCapped: boolean;
}

export async function previewSettlement(choice: UnbilledChoice): Promise<Settlement> {
  authorize(choice.actor, "work.settle");
  const parts = await chosenParts(db, choice);
  return {
    entries: new Set(parts.map(({ sessionId }) => sessionId)).size,
    minutes: sum(parts.map(({ minutes }) => minutes)),
    worthCents: worthOfParts(parts),
    coverableMinutes: await coverableMinutes(db, parts),
    isCapped: parts.length === MAX_SETTLED,
  };
}

interface ConfirmedChoice extends UnbilledChoice {
  /** The unbilled minutes that the page showed. */
  seenMinutes: number;
}

async function confirmedParts(tx: Tx, choice: ConfirmedChoice): Promise<UnbilledPart[]> {
  const parts = await chosenParts(tx, choice);
  const minutes = sum(parts.map((part) => part.minutes));
  if (minutes === 0) throw new DomainError("That work is no longer unbilled.");
  if (minutes !== choice.seenMinutes) {
    throw new DomainError(
      `The unbilled work has changed to ${formatHours(minutes)} meanwhile, so nothing was done. Check it, and confirm again.`,
    );
  }
  return parts;
}

/** Draws on the client's hours, or on some lots of them. Returns the minutes that they covered. */
export async function coverPart(
  tx: Tx,
  actor: Principal,
  { id, session, minutes }: UnbilledPart,
  lotIds?: string[],
): Promise<number> {
  const reason = "Unbilled work covered";
  const draw = { actor, session, minutes, reason, lotIds, date: session.workedOn };
  const covered = await watchingBalance(tx, session, () => coverFromHours(tx, draw));
  if (covered === 0) return 0;
  if (covered === minutes) await tx.uncoveredWork.delete({ where: { id } });
  else await tx.uncoveredWork.update({ where: { id }, data: { minutes: minutes - covered } });
  await revalue(tx, session);
  return covered;
}

/** Returns the minutes that hours covered. The others stay unbilled. */
export async function coverUnbilled(choice: ConfirmedChoice): Promise<number> {
  const { actor, clientId } = choice;
  authorize(actor, "work.settle");
  return transactOnce(actor, async (tx) => {
    let total = 0;
    for (const part of await confirmedParts(tx, choice)) total += await coverPart(tx, actor, part);
    if (total === 0) throw new DomainError("The client has no hours that can cover this work.");

    const summary = `Covered ${formatHours(total)} of unbilled work from hours`;
    await recordAudit(tx, { actor, action: "work.covered", summary, clientId });
    return total;
  });
}

async function writeOff(
  tx: Tx,
  { actor, clientId }: UnbilledChoice,
  parts: UnbilledPart[],
): Promise<void> {
  await tx.uncoveredWork.updateMany({
    where: { id: { in: idsOf(parts) } },
    data: { fate: "not_charged" },
  });
  for (const { session } of parts) await revalue(tx, session);
  const minutes = sum(parts.map((part) => part.minutes));
  const summary = `Wrote off ${formatHours(minutes)} of unbilled work, worth ${formatMoney(worthOfParts(parts))}`;
  await recordAudit(tx, { actor, action: "work.written_off", summary, clientId });
}

export async function writeOffUnbilled(choice: ConfirmedChoice): Promise<void> {
  authorize(choice.actor, "work.settle");
  return transactOnce(choice.actor, async (tx): Promise<undefined> => {
    await writeOff(tx, choice, await confirmedParts(tx, choice));
  });
}

/** For a client that is being closed, whom nobody can bill any more. */
export async function writeOffEverything(tx: Tx, choice: UnbilledChoice): Promise<void> {
  for (
    let parts = await chosenParts(tx, choice);
    parts.length > 0;
    parts = await chosenParts(tx, choice)
  ) {
    await writeOff(tx, choice, parts);
  }
}
