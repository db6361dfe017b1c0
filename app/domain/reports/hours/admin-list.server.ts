import { now } from "~/platform/clock";
import { db, type Prisma } from "~/platform/db/client.server";
import { can } from "../../access/permissions";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { CLIENT_COLUMNS, type ClientLabel, labelClient } from "../../accounts/client-label";
import { found } from "../../basics/errors";
import { countLimit, type Paged, paginate } from "../../basics/paging";
import { serviceName } from "../../catalog/store.server";
import { expiryDate } from "../../ledger/expiry.server";
import {
  type LotFigures,
  lotStatus,
  type LotStatus,
  splitOf,
  type TimeSplit,
} from "../../ledger/lot";
import { withSplits } from "../../ledger/split.server";
import { readBooks } from "../../orders/books.server";
import { chargedFor } from "../../orders/shares";
import { matchingPurses } from "../purse-search.server";
import { statsFor } from "../revenue.server";
import { readTallies } from "../tallies.server";

const include = { client: CLIENT_COLUMNS };

export interface AdminLot extends LotFigures, TimeSplit {
  id: string;
  client: ClientLabel;
  label: string;
  serviceName: string;
  status: LotStatus;
  isTest: boolean;
  orderId: string | null;
  priceCents: number;
  createdAt: string;
  lastUsedAt: string | null;
  /** The expiry as a date in the business zone. */
  expiresOn: string | null;
}

/** Without its order and price for a role that sees no money. */
export type ShownLot = Omit<AdminLot, "priceCents"> & { priceCents: number | null };

function shownTo(actor: Principal, lot: AdminLot): ShownLot {
  return can(actor, "orders.read") ? lot : { ...lot, orderId: null, priceCents: null };
}

function forAdmin(lot: Prisma.LotGetPayload<{ include: typeof include }> & TimeSplit): AdminLot {
  const { id, label, isTest, orderId, priceCents, totalMinutes } = lot;
  return {
    id,
    client: labelClient(lot.client),
    label,
    serviceName: serviceName(lot.service),
    status: lotStatus(lot, now()),
    isTest,
    orderId,
    priceCents,
    totalMinutes,
    ...splitOf(lot),
    createdAt: lot.createdAt.toISOString(),
    lastUsedAt: lot.lastUsedAt?.toISOString() ?? null,
    expiresOn: expiryDate(lot.expiresAt),
  };
}

export interface HoursStats {
  /** Bought and not refunded. Grants, imports and added time were not sold; expired time was. */
  soldMinutes: number;
  /** Of the minutes sold. */
  usedMinutes: number;
  clients: number;
  /** Null for a role that sees no money. */
  revenueCents: number | null;
}

async function hoursStats(): Promise<HoursStats> {
  const sums = await readTallies(["soldMinutes", "usedSoldMinutes", "lotClients", "revenue"]);
  return {
    soldMinutes: sums.soldMinutes,
    usedMinutes: sums.usedSoldMinutes,
    clients: sums.lotClients,
    revenueCents: sums.revenue,
  };
}

export interface HoursOverview {
  stats: HoursStats;
  list: Paged<ShownLot>;
}

interface HoursQuery {
  search: string;
  showsDeleted: boolean;
  page: number;
}

export async function hoursOverview(
  actor: Principal,
  { search, showsDeleted, page }: HoursQuery,
): Promise<HoursOverview> {
  authorize(actor, "hours.read");
  const where = {
    voidedAt: showsDeleted ? { not: null } : null,
    ...(await matchingPurses(search)),
  };
  const orderBy = { createdAt: "desc" } as const;
  const total = await db.lot.count({ where, orderBy, take: countLimit(page) });
  const list = await paginate(page, total, async (window) => {
    const lots = await db.lot.findMany({ ...window, where, orderBy, include });
    return (await withSplits(db, lots)).map((lot) => shownTo(actor, forAdmin(lot)));
  });
  return { stats: statsFor(actor, await hoursStats()), list };
}

async function readLot(id: string): Promise<AdminLot> {
  const [lot] = await withSplits(db, await db.lot.findMany({ where: { id }, include }));
  return forAdmin(found(lot, "hours package"));
}

/** For a dialog that changes the lot. */
export async function lotForAdmin(actor: Principal, id: string): Promise<AdminLot> {
  authorize(actor, "orders.read");
  return readLot(id);
}

export async function shownLot(actor: Principal, id: string): Promise<ShownLot> {
  authorize(actor, "hours.read");
  return shownTo(actor, await readLot(id));
}

export interface LotCharge {
  /** What the client is still charged for it, tax included. */
  cents: number;
  isSettled: boolean;
}

/** Null for granted or imported hours, which have no order. */
export async function chargeOf(
  actor: Principal,
  { id, orderId }: AdminLot,
): Promise<LotCharge | null> {
  authorize(actor, "orders.read");
  const lot = await db.lot.findUnique({ where: { id }, select: { lineId: true } });
  if (!orderId || !lot?.lineId) return null;
  const order = await readBooks(db, orderId);
  return { cents: chargedFor(order, lot.lineId), isSettled: order.outstandingCents === 0 };
}
