/** The one invoice of a renewal: the new period's fee, and the overage of those that have ended. */
import type { Order, Retainer, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { groupsOf } from "../basics/batches";
import { sum } from "../basics/numbers";
import { ANY_SERVICE, idsOf } from "../catalog/services";
import { createDraft } from "../orders/drafts.server";
import { type LineInput, MAX_LINES } from "../orders/lines";
import { describePeriod, shareFor } from "../periods/calendar";
import { openPeriod, periodDescription } from "../periods/open.server";
import { comingTerms } from "../periods/terms";
import { type Overage, unbilledOverage } from "../work/overage.server";
import { goesOn } from "./standing";

/** A line for each period and rate. */
export function overageLines(
  { name }: Retainer,
  overage: Overage[],
): (LineInput & { minutes: number })[] {
  const groups = groupsOf(overage, ({ startsOn, rateCents }) => `${startsOn} ${rateCents}`);
  return [...groups.values()].slice(0, MAX_LINES - 1).flatMap((parts) => {
    const [first] = parts;
    if (!first) return [];
    return {
      kind: "work",
      description: `Overage on ${name}, ${describePeriod(first)}`,
      minutes: sum(parts.map(({ minutes }) => minutes)),
      unitPriceCents: first.rateCents,
      workIds: idsOf(parts),
    };
  });
}

/** For the period that begins at its next renewal. A short one still has a minute. */
export function feeLine(retainer: Retainer): LineInput {
  const { renewsOn, renewalDay } = retainer;
  const { feeCents, minutes, service } = comingTerms(retainer);
  return {
    description: periodDescription(retainer, renewsOn),
    service: service ?? ANY_SERVICE,
    unitPriceCents: shareFor(feeCents, renewsOn, renewalDay),
    retainerMinutes: Math.max(1, shareFor(minutes, renewsOn, renewalDay)),
  };
}

/** Writes the renewal's draft, and opens its period. Null if there is nothing to bill. */
export async function draftRenewal(
  tx: Tx,
  actor: Principal,
  retainer: Retainer,
): Promise<Order | null> {
  const { id: retainerId, clientId, renewsOn: startsOn } = retainer;
  const overage = (await unbilledOverage(tx, [retainer])).filter(({ endsOn }) => endsOn < startsOn);
  const lines = [
    ...(goesOn(retainer) ? [feeLine(retainer)] : []),
    ...overageLines(retainer, overage),
  ];
  if (lines.length === 0) return null;

  const draft = await createDraft(tx, actor, {
    clientId,
    retainerId,
    lines,
    periodStartsOn: startsOn,
    poNumber: retainer.poNumber,
    hasTimesheet: overage.length > 0,
  });
  const line = await tx.orderLine.findFirst({ where: { orderId: draft.id, isRetainerFee: true } });
  if (line) await openPeriod(tx, { actor, retainer, startsOn, line, priceCents: line.netCents });
  return draft;
}
