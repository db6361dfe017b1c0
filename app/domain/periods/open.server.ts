import type { Lot, OrderLine, Retainer, RetainerPeriod, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { ANY_SERVICE, idsOf } from "../catalog/services";
import { createLot } from "../ledger/entries.server";
import { lastInstantOf } from "../ledger/expiry.server";
import { UNBILLED } from "../work/accounted.server";
import { revalue } from "../work/allocate.server";
import { isDated } from "../work/entry.server";
import { MAX_OVERAGE_PARTS, overageRateFor } from "../work/overage.server";
import { coverPart } from "../work/settle.server";
import { describePeriod, hoursLastUntil, periodFrom } from "./calendar";

/** The words of a period's line of hours. */
export function periodDescription(
  { name, renewalDay }: Pick<Retainer, "name" | "renewalDay">,
  startsOn: string,
): string {
  return `${name}, ${describePeriod(periodFrom(startsOn, renewalDay))}`;
}

/** Work that was logged before its period opened draws on its hours, carried ones first. The rest is overage. */
async function takeOverWork(
  tx: Tx,
  actor: Principal,
  period: RetainerPeriod & { clientId: string },
): Promise<void> {
  const { clientId, service, startsOn, endsOn, retainerId } = period;
  const parts = await tx.uncoveredWork.findMany({
    where: {
      ...UNBILLED,
      session: {
        ...UNBILLED.session,
        clientId,
        service: service === ANY_SERVICE ? undefined : service,
        workedOn: { gte: startsOn, lte: endsOn },
        // A pay-afterwards session was agreed at a price of its own.
        agreedRateCents: null,
      },
    },
    include: { session: true },
    orderBy: [{ session: { workedOn: "asc" } }, { id: "asc" }],
    take: MAX_OVERAGE_PARTS,
  });
  if (parts.length === 0) return;
  const lotIds = idsOf(
    await tx.lot.findMany({ where: { period: { retainerId } }, select: { id: true } }),
  );
  for (const { session, ...part } of parts) {
    if (!isDated(session)) continue;
    const rateCents = (await overageRateFor(tx, session)) ?? part.rateCents;
    await tx.uncoveredWork.update({ where: { id: part.id }, data: { rateCents } });
    if ((await coverPart(tx, actor, { ...part, session }, lotIds)) === 0)
      await revalue(tx, session);
  }
}

export interface Opening {
  actor: Principal;
  retainer: Retainer;
  startsOn: string;
  /** Its line of hours, and what they are worth. */
  line: OrderLine;
  priceCents: number;
}

/** Opens a period's one lot. After downtime its date may already have passed. */
export async function openPeriod(
  tx: Tx,
  { actor, retainer, startsOn, line, priceCents }: Opening,
): Promise<Lot> {
  const { id: retainerId, clientId, overageRateCents } = retainer;
  const { id: lineId, orderId, minutes } = line;
  const service = retainer.service ?? ANY_SERVICE;
  const label = periodDescription(retainer, startsOn);
  const lot = await createLot(tx, {
    actor,
    clientId,
    service,
    minutes,
    orderId,
    lineId,
    label,
    priceCents,
    source: "purchase",
    reason: `Retainer: ${label}`,
    validFromOn: startsOn,
    expiresAt: lastInstantOf(hoursLastUntil(startsOn, retainer)),
  });
  const period = await tx.retainerPeriod.create({
    data: {
      ...periodFrom(startsOn, retainer.renewalDay),
      orderId,
      retainerId,
      lotId: lot.id,
      service,
      overageRateCents,
    },
  });
  await takeOverWork(tx, actor, { ...period, clientId });
  return tx.lot.findUniqueOrThrow({ where: { id: lot.id } });
}
