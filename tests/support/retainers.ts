import { type Principal, SYSTEM } from "~/domain/access/principal";
import { expireDueLots } from "~/domain/ledger/expiry.server";
import { markOrderPaid } from "~/domain/payments/record-payment.server";
import { comingTerms, type Terms } from "~/domain/periods/terms";
import { retainerFile } from "~/domain/retainers/admin-list.server";
import { changeRetainer } from "~/domain/retainers/change.server";
import { renewRetainers } from "~/domain/retainers/renew.server";
import { setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";

/** Noon in the business zone on that day, once the jobs have run. */
export async function goTo(date: string) {
  setClock(`${date}T17:00:00Z`);
  await expireDueLots();
  await renewRetainers();
}

export function ordersOf(retainerId: string) {
  return db.order.findMany({
    where: { retainerId },
    include: { lines: { orderBy: { position: "asc" } } },
    orderBy: { periodStartsOn: "asc" },
  });
}

export async function payUp(retainerId: string) {
  for (const { id, status } of await ordersOf(retainerId)) {
    if (status === "open") await markOrderPaid({ actor: SYSTEM, orderId: id });
  }
}

/** Pays what is open, and then moves on. */
export async function payAndGoTo(retainerId: string, date: string) {
  await payUp(retainerId);
  await goTo(date);
}

export async function overviewOf(retainerId: string) {
  return (await retainerFile({ actor: SYSTEM, retainerId })).retainer;
}

/** A step as its dialog would post it now. */
export async function shown(retainerId: string, actor: Principal = SYSTEM) {
  const { renewsOn } = await db.retainer.findUniqueOrThrow({ where: { id: retainerId } });
  return { actor, retainerId, renewsOn };
}

export async function changeTerms(retainerId: string, terms: Partial<Terms>) {
  const retainer = await db.retainer.findUniqueOrThrow({ where: { id: retainerId } });
  await changeRetainer({
    ...retainer,
    actor: SYSTEM,
    retainerId,
    terms: { ...comingTerms(retainer), ...terms },
  });
}
