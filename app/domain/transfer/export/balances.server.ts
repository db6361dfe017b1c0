import { now } from "~/platform/clock";
import { db, type Lot, type User } from "~/platform/db/client.server";
import { prorate, sum } from "../../basics/numbers";
import { serviceName } from "../../catalog/services";
import { expiryDate } from "../../ledger/expiry.server";
import { hasExpired } from "../../ledger/lot";
import { ACCOUNT_COLUMNS, CONTACT_COLUMNS, statusOf } from "./people.server";
import { type Batch, csvOfBatches, dollars, inBatches } from "./table.server";

/** With the entries that wrote off its expired minutes. */
type HeldLot = Lot & { entries: { totalDelta: number }[] };

/** A client's lots of one service that expire on one day. */
interface Balance extends User {
  service: string;
  expiresOn: string | null;
  lots: HeldLot[];
}

/** Booked minutes count, since they are not used yet, and only they outlive the lot's expiry. */
function minutesLeft(lot: Lot): number {
  return hasExpired(lot, now()) ? lot.reservedMinutes : lot.totalMinutes - lot.usedMinutes;
}

function centsLeft(lot: HeldLot): number {
  const writtenOff = -sum(lot.entries.map(({ totalDelta }) => totalDelta));
  return prorate(lot.priceCents, minutesLeft(lot), lot.totalMinutes + writtenOff);
}

function balancesOf({ lots, ...user }: User & { lots: HeldLot[] }): Balance[] {
  const balances = new Map<string, Balance>();
  for (const lot of lots.filter(minutesLeft)) {
    const { service } = lot;
    const expiresOn = expiryDate(lot.expiresAt);
    const key = `${service} ${expiresOn}`;
    const balance = balances.get(key) ?? { ...user, service, expiresOn, lots: [] };
    balance.lots.push(lot);
    balances.set(key, balance);
  }
  return [...balances.values()];
}

function readClients(batch: Batch): Promise<(User & { lots: HeldLot[] })[]> {
  return db.user.findMany({
    ...batch,
    where: { ...batch.where, anonymisedAt: null },
    include: {
      lots: {
        where: { isTest: false, voidedAt: null, usedMinutes: { lt: db.lot.fields.totalMinutes } },
        orderBy: { id: "asc" },
        include: { entries: { where: { kind: "expire" }, select: { totalDelta: true } } },
      },
    },
  });
}

async function* batches(): AsyncGenerator<Balance[]> {
  for await (const clients of inBatches(readClients)) yield clients.flatMap(balancesOf);
}

/** The import template's columns, then what else it takes to set the client up on another site. */
export const balances = csvOfBatches(batches, {
  ...CONTACT_COLUMNS,
  Service: ({ service }) => serviceName(service),
  // Six decimals give back the exact minutes, and a spreadsheet can add them up.
  Hours: ({ lots }) => Number((sum(lots.map(minutesLeft)) / 60).toFixed(6)),
  Value: ({ lots }) => dollars(sum(lots.map(centsLeft))),
  "Expires on": ({ expiresOn }) => expiresOn,
  "Booked minutes": ({ lots }) => sum(lots.map((lot) => lot.reservedMinutes)),
  "Frozen minutes": ({ lots }) => sum(lots.filter((lot) => lot.frozenAt).map(minutesLeft)),
  ...ACCOUNT_COLUMNS,
  Status: statusOf,
  "Lot ID": ({ lots }) => lots[0]?.id,
});
