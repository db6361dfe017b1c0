import { now } from "~/platform/clock";
import { db, type Lot } from "~/platform/db/client.server";
import { type Balance, balancesOf } from "../ledger/balance.server";
import { availableMinutes, type LotFigures, type LotStatus, lotStatus } from "../ledger/lot";
import { type Paged, paginate } from "../paging";

/** A lot as its owner sees it. */
export interface HeldHours extends LotFigures {
  id: string;
  service: string;
  label: string;
  status: LotStatus;
  isTest: boolean;
  availableMinutes: number;
  createdAt: string;
  expiresAt: string | null;
}

export function heldHours(lot: Lot): HeldHours {
  return {
    id: lot.id,
    service: lot.service,
    label: lot.label,
    status: lotStatus(lot, now()),
    isTest: lot.isTest,
    totalMinutes: lot.totalMinutes,
    usedMinutes: lot.usedMinutes,
    reservedMinutes: lot.reservedMinutes,
    availableMinutes: availableMinutes(lot, now()),
    createdAt: lot.createdAt.toISOString(),
    expiresAt: lot.expiresAt?.toISOString() ?? null,
  };
}

/** The lots with minutes left, newest first. They stay few, however long the client's history. */
export function unspentLots(userId: string): Promise<Lot[]> {
  return db.lot.findMany({
    where: { userId, voidedAt: null, usedMinutes: { lt: db.lot.fields.totalMinutes } },
    orderBy: { id: "desc" },
  });
}

export async function listHeldHours(userId: string, page: number): Promise<Paged<HeldHours>> {
  const where = { userId, voidedAt: null };
  return paginate(page, await db.lot.count({ where }), async (window) => {
    const lots = await db.lot.findMany({ where, orderBy: { id: "desc" }, ...window });
    return lots.map(heldHours);
  });
}

export function clientBalances(userId: string): Promise<Balance[]> {
  return balancesOf(db, userId);
}
