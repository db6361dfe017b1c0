/** Mails at 80% and at 100% of a period's hours, carried ones included. */
import { db, transact, type Tx } from "~/platform/db/client.server";
import { forEachDespiteFailures } from "~/platform/worker.server";
import { batchesOf } from "../basics/batches";
import { idsOf } from "../catalog/services";
import { usesOfPeriods } from "../periods/use.server";
import { businessDate } from "../settings/books.server";
import { warningFor } from "../work/budget";
import { mailUse } from "./mails.server";

const BATCH_SIZE = 25;

/** Each goes once in a period, even if a correction takes its use back below the mark. */
async function warnOfBatch(tx: Tx, orderIds: string[]): Promise<void> {
  const periods = await tx.retainerPeriod.findMany({
    where: { orderId: { in: orderIds } },
    include: { retainer: true },
  });
  const uses = await usesOfPeriods(tx, periods);
  for (const [index, period] of periods.entries()) {
    const use = uses[index];
    if (!use) continue;
    const percent = warningFor({
      usedMinutes: use.usedMinutes,
      budgetMinutes: use.usedMinutes + use.leftMinutes,
    });
    if (percent <= period.warnedPercent) continue;
    await tx.retainerPeriod.update({
      where: { orderId: period.orderId },
      data: { warnedPercent: percent },
    });
    await mailUse(tx, period, use, percent);
  }
}

export async function warnOfUse(): Promise<void> {
  const today = businessDate();
  // At 80%, what is left is a quarter of what is used. This bound on both spares most periods the full sum.
  const near = await db.$queryRaw<{ id: string }[]>`
    SELECT period.orderId AS id
    FROM RetainerPeriod period JOIN Lot own ON own.id = period.lotId
    JOIN Retainer retainer ON retainer.id = period.retainerId AND NOT retainer.isPending
    WHERE period.endsOn >= ${today} AND period.startsOn <= ${today} AND retainer.endedAt IS NULL
      AND warnedPercent < 100 AND (warnedPercent = 0 OR own.usedMinutes = own.totalMinutes)
      AND 4 * (own.totalMinutes - own.usedMinutes) <= (
        SELECT total(lot.usedMinutes) FROM RetainerPeriod other JOIN Lot lot ON lot.id = other.lotId
        WHERE other.retainerId = period.retainerId AND lot.lastUsedAt >= date(period.startsOn, '-1 day'))`;
  await forEachDespiteFailures(batchesOf(idsOf(near), BATCH_SIZE), (batch) =>
    transact((tx) => warnOfBatch(tx, batch)),
  );
}
