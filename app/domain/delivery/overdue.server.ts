/** Falling overdue changes no row by itself, so a job records it, whether or not reminders are on. */
import { now } from "~/platform/clock";
import { db, type Prisma, transact, type Tx } from "~/platform/db/client.server";
import { giveWay } from "~/platform/give-way.server";
import { dateAt } from "../basics/days";
import { recordEvent } from "../events/record.server";
import { OWED } from "../orders/open-orders.server";
import { businessDate } from "../settings/books.server";
import { readSettings } from "../settings/store.server";

const BATCH_SIZE = 50;

function newlyOverdue(today: string): Prisma.OrderWhereInput {
  return { ...OWED, dueOn: { lt: today }, wasOverdue: false };
}

/** Once for each invoice. */
export async function noteOverdueInvoices(): Promise<void> {
  const query = { where: newlyOverdue(businessDate()), select: { id: true, clientId: true } };
  while (await db.order.findFirst(query)) {
    await transact(async (tx) => {
      for (const { id, clientId } of await tx.order.findMany({ ...query, take: BATCH_SIZE })) {
        await tx.order.update({ where: { id }, data: { wasOverdue: true } });
        await recordEvent(tx, { type: "order.overdue", clientId, subjectId: id });
      }
    });
    await giveWay();
  }
}

/** For a restored database, whose site went on noting them after the backup. */
export async function skipPastOverdue(tx: Tx): Promise<void> {
  const { timeZone } = await readSettings(tx, "site");
  const where = newlyOverdue(dateAt(now(), timeZone));
  await tx.order.updateMany({ where, data: { wasOverdue: true } });
}
