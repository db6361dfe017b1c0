import { now } from "~/platform/clock";
import { db, type Lot } from "~/platform/db/client.server";
import type { Person, Principal } from "../../access/principal";
import { scopeOf, scopeWithin } from "../../access/scope";
import { type Paged, paginate } from "../../basics/paging";
import { idsOf } from "../../catalog/services";
import { activeServices, balanceServiceIds } from "../../catalog/store.server";
import { type Balance, balancesOf } from "../../ledger/balance.server";
import { expiryDate } from "../../ledger/expiry.server";
import { type LotStatus, lotStatus, splitOf, type TimeSplit } from "../../ledger/lot";
import { withSplits } from "../../ledger/split.server";

/** A lot as its owner sees it. */
export interface HeldHours extends TimeSplit {
  id: string;
  service: string;
  label: string;
  status: LotStatus;
  isTest: boolean;
  createdAt: string;
  /** The last day, in the business zone, so that it is the same day for everyone. */
  expiresOn: string | null;
}

export async function heldHours(lots: Lot[]): Promise<HeldHours[]> {
  return (await withSplits(db, lots)).map((lot) => ({
    ...splitOf(lot),
    id: lot.id,
    service: lot.service,
    label: lot.label,
    status: lotStatus(lot, now()),
    isTest: lot.isTest,
    createdAt: lot.createdAt.toISOString(),
    expiresOn: expiryDate(lot.expiresAt),
  }));
}

/** The lots with minutes left, newest first. They stay few, however long the client's history. */
export function unspentLots(clientId: string): Promise<Lot[]> {
  return db.lot.findMany({
    where: { clientId, voidedAt: null, usedMinutes: { lt: db.lot.fields.totalMinutes } },
    orderBy: { id: "desc" },
  });
}

export async function listHeldHours(actor: Person, page: number): Promise<Paged<HeldHours>> {
  const where = { ...scopeOf(actor, "hours.read"), voidedAt: null };
  return paginate(page, await db.lot.count({ where }), async (window) => {
    const lots = await db.lot.findMany({ where, orderBy: { id: "desc" }, ...window });
    return heldHours(lots);
  });
}

export async function clientBalances(actor: Person): Promise<Balance[]> {
  return balancesOf(db, scopeOf(actor, "hours.read").clientId);
}

/** The active services, and the others under which the client has ever held hours. */
export async function servicesOfClient(actor: Principal, clientId: string): Promise<string[]> {
  const where = scopeWithin(actor, "hours.read", clientId);
  const held = await db.lot.groupBy({ by: ["service"], where });
  const known = [...idsOf(activeServices()), ...held.map(({ service }) => service)];
  return balanceServiceIds().filter((id) => known.includes(id));
}
