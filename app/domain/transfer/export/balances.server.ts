import { now } from "~/platform/clock";
import { type Client, db, type Lot, type User } from "~/platform/db/client.server";
import { contactOf, FIRST_MANAGER } from "../../accounts/client-label";
import { prorate, sum } from "../../basics/numbers";
import { serviceName } from "../../catalog/store.server";
import { expiryDate } from "../../ledger/expiry.server";
import { leftMinutes } from "../../ledger/lot";
import {
  ACCOUNT_COLUMNS,
  type BilledUser,
  COMPANY_COLUMNS,
  CONTACT_COLUMNS,
  statusOf,
} from "./people.server";
import { type Batch, csvOfBatches, inBatches, money } from "./table.server";

/** With the entries that wrote off its expired minutes. */
type HeldLot = Lot & { entries: { totalDelta: number }[] };

/** A client's lots of one service that expire on one day. */
interface Balance extends BilledUser {
  service: string;
  expiresOn: string | null;
  lots: HeldLot[];
}

function minutesLeft(lot: Lot): number {
  return leftMinutes(lot, now());
}

function centsLeft(lot: HeldLot): number {
  const writtenOff = -sum(lot.entries.map(({ totalDelta }) => totalDelta));
  return prorate(lot.priceCents, minutesLeft(lot), lot.totalMinutes + writtenOff);
}

type Holder = Client & { people: User[]; lots: HeldLot[] };

function balancesOf(client: Holder): Balance[] {
  const user = { ...contactOf(client), client };
  const balances = new Map<string, Balance>();
  for (const lot of client.lots.filter(minutesLeft)) {
    const { service } = lot;
    const expiresOn = expiryDate(lot.expiresAt);
    const key = `${service} ${expiresOn}`;
    const balance = balances.get(key) ?? { ...user, service, expiresOn, lots: [] };
    balance.lots.push(lot);
    balances.set(key, balance);
  }
  return [...balances.values()];
}

function readClients(batch: Batch): Promise<Holder[]> {
  return db.client.findMany({
    ...batch,
    where: { ...batch.where, closedAt: null },
    include: {
      people: FIRST_MANAGER,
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
  Value: ({ lots }) => money(sum(lots.map(centsLeft))),
  "Expires on": ({ expiresOn }) => expiresOn,
  "Booked minutes": ({ lots }) => sum(lots.map((lot) => lot.reservedMinutes)),
  "Frozen minutes": ({ lots }) => sum(lots.filter((lot) => lot.frozenAt).map(minutesLeft)),
  ...ACCOUNT_COLUMNS,
  Status: statusOf,
  "Lot ID": ({ lots }) => lots[0]?.id,
  ...COMPANY_COLUMNS,
});
