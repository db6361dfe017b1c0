import { now } from "~/platform/clock";
import type { Tx } from "~/platform/db/client.server";
import { formerHolders } from "../../accounts/former-addresses.server";
import { dateAt } from "../../basics/days";
import { sum } from "../../basics/numbers";
import { settings } from "../../settings/store.server";
import type { OpeningBalance } from "./balance.server";
import { type Placement, type Placements, placePeople } from "./companies.server";
import { hasBalances } from "./layout";
import type { ImportedPerson } from "./person";
import type { ClientFile } from "./read-file.server";
import type { ClientRow } from "./row.server";

interface ImportedLot {
  service: string;
  importKey: string;
  minutes: number;
}

export interface Account {
  id: string;
  clientId: string;
  clientName: string | null;
  isVerified: boolean;
  /** The opening balances that its client was given before. */
  imported: ImportedLot[];
}

/** What becomes of a row's balance. `held` is one that this very site exported. */
export type BalanceOutcome = "added" | "imported" | "held" | "expired";

export interface PlannedRow extends ClientRow {
  account: Account | undefined;
  outcome: BalanceOutcome | null;
  /** The opening balances that stand in the way of another for the same service. */
  earlier: ImportedLot[];
  /** Where a new person goes. */
  place: Placement | undefined;
}

/** What importing a file would do to the database as it stands. */
export interface ImportPlan {
  rows: PlannedRow[];
  accounts: Map<string, Account>;
  /** Those with whom a client begins come first. */
  newPeople: (ImportedPerson & Placement)[];
  /** How many new clients have a name or several people. */
  newCompanies: number;
  newBalances: (OpeningBalance & { email: string })[];
  /** The unverified accounts that would gain a balance. */
  reclaimedIds: string[];
}

interface Site extends Placements {
  accounts: Map<string, Account>;
  /** An account of each client that the file reaches, by the client's id. */
  clients: Map<string, Account>;
  /** By address, the opening balances of those who had it before. */
  former: Map<string, ImportedLot[]>;
  /** Of the lots that the file names, those that are here. */
  lots: Map<string, { clientId: string; service: string }>;
  today: string;
}

interface AccountRow {
  id: string;
  clientId: string;
  clientName: string | null;
  email: string;
  isVerified: number | bigint;
  imported: string;
}

/** CROSS JOIN fixes the order. Left to itself, SQLite reads every import entry for each account. */
async function findAccounts(reader: Tx, emails: string[]): Promise<Site["accounts"]> {
  const rows = await reader.$queryRaw<AccountRow[]>`
    SELECT u.id, u.clientId, u.email, u.emailVerifiedAt IS NOT NULL AS isVerified,
      (SELECT name FROM Client WHERE id = u.clientId) AS clientName,
      (SELECT json_group_array(
          json_object('service', l.service, 'importKey', l.importKey, 'minutes', e.totalDelta))
        FROM Lot AS l CROSS JOIN LedgerEntry AS e ON e.lotId = l.id AND e.kind = 'import'
        WHERE l.clientId = u.clientId AND l.importKey IS NOT NULL) AS imported
    FROM json_each(${JSON.stringify(emails)}) AS wanted
    CROSS JOIN User AS u ON u.email = wanted.value`;
  return new Map(
    rows.map(({ id, clientId, clientName, email, isVerified, imported }) => [
      email,
      { id, clientId, clientName, isVerified: Boolean(isVerified), imported: JSON.parse(imported) },
    ]),
  );
}

/** A lot's key starts with its person's id and a colon, after which a semicolon sorts next. */
async function findFormer(reader: Tx, emails: string[]): Promise<Site["former"]> {
  const holders = await formerHolders(reader, emails);
  const ids = [...new Set([...holders.values()].flat())];
  const rows = await reader.$queryRaw<{ userId: string; imported: string }[]>`
    SELECT holder.value AS userId, json_group_array(
      json_object('service', l.service, 'importKey', l.importKey, 'minutes', e.totalDelta)) AS imported
    FROM json_each(${JSON.stringify(ids)}) AS holder
    CROSS JOIN Lot AS l ON l.importKey > holder.value || ':' AND l.importKey < holder.value || ';'
    CROSS JOIN LedgerEntry AS e ON e.lotId = l.id AND e.kind = 'import'
    GROUP BY holder.value`;
  const lots = new Map<string, ImportedLot[]>(
    rows.map(({ userId, imported }) => [userId, JSON.parse(imported)]),
  );
  return new Map(
    [...holders].map(([email, userIds]) => [email, userIds.flatMap((id) => lots.get(id) ?? [])]),
  );
}

async function findLots(reader: Tx, rows: ClientRow[]): Promise<Site["lots"]> {
  const ids = rows.flatMap(({ balance }) => balance?.lotId ?? []);
  const lots = await reader.$queryRaw<{ id: string; clientId: string; service: string }[]>`
    SELECT l.id, l.clientId, l.service
    FROM json_each(${JSON.stringify(ids)}) AS wanted CROSS JOIN Lot AS l ON l.id = wanted.value`;
  return new Map(lots.map((lot) => [lot.id, lot]));
}

/** A client gets a service's opening balances once, all together, whatever their dates. */
function outcomeOf(
  balance: OpeningBalance,
  { clientId, earlier }: { clientId: string | undefined; earlier: ImportedLot[] },
  site: Site,
): BalanceOutcome {
  const { service, expiresOn, lotId } = balance;
  const lot = site.lots.get(lotId ?? "");
  if (lot?.service === service && lot.clientId === clientId) return "held";
  if (expiresOn && expiresOn < site.today) return "expired";
  return earlier.some((given) => given.service === service) ? "imported" : "added";
}

function missingNames({ firstName, lastName }: ImportedPerson): string[] {
  return [
    ...(firstName ? [] : ["First name is required for a new client"]),
    ...(lastName ? [] : ["Last name is required for a new client"]),
  ];
}

function planRow(row: ClientRow, file: ClientFile, site: Site): PlannedRow {
  const { typedEmail, balance } = row;
  const person = row.person && (file.people.get(row.person.email) ?? null);
  const account = person ? site.accounts.get(person.email) : undefined;
  const email = person?.email ?? "";
  const place = site.places.get(email);
  // Contact lists and this product's own exports are taken with the names that they have.
  const needsNames = place && hasBalances(file.layout.meanings) && !balance?.lotId;
  const problems = person && needsNames ? [...row.problems, ...missingNames(person)] : row.problems;
  // A newcomer's hours go to the client that they join, so its history counts.
  const known = account ?? site.clients.get(place?.client.existingId ?? "");
  const own = known?.imported ?? [];
  const elsewhere = site.former
    .get(email)
    ?.filter(({ service }) => !own.some((lot) => lot.service === service));
  const earlier = [...own, ...(elsewhere ?? [])];
  const outcome =
    balance && (account || place) && problems.length === 0
      ? outcomeOf(balance, { clientId: known?.clientId, earlier }, site)
      : null;
  const notes = [...row.notes, ...(site.notes.get(email) ?? [])];
  return {
    row: row.row,
    typedEmail,
    person,
    balance,
    notes,
    account,
    place,
    problems,
    outcome,
    earlier,
  };
}

export async function planImport(reader: Tx, file: ClientFile): Promise<ImportPlan> {
  const emails = [...file.people.keys()];
  const accounts = await findAccounts(reader, emails);
  const clients = new Map([...accounts.values()].map((account) => [account.clientId, account]));
  const former = await findFormer(reader, emails);
  const givenUp = new Set([...former.keys()].filter((email) => !accounts.has(email)));
  const lots = await findLots(reader, file.rows);
  const placements = await placePeople(reader, file, accounts, givenUp);
  const site = {
    accounts,
    clients,
    former,
    lots,
    ...placements,
    today: dateAt(now(), settings().site.timeZone),
  };
  const rows = file.rows.map((row) => planRow(row, file, site));
  const gaining = rows.filter(({ outcome }) => outcome === "added");
  const reclaimedIds = gaining.flatMap(({ account }) =>
    account && !account.isVerified ? [account.id] : [],
  );
  const newPeople = [...file.people.values()].flatMap((person) => {
    const place = site.places.get(person.email);
    return place ? [{ ...person, ...place }] : [];
  });
  const companies = newPeople.filter(
    ({ client, isFounder }) => !client.existingId && (client.name || !isFounder),
  );
  return {
    rows,
    accounts,
    newPeople: newPeople.toSorted((a, b) => Number(b.isFounder) - Number(a.isFounder)),
    newCompanies: new Set(companies.map(({ client }) => client)).size,
    newBalances: gaining.flatMap(({ person, balance }) =>
      person && balance ? [{ email: person.email, ...balance }] : [],
    ),
    reclaimedIds: [...new Set(reclaimedIds)],
  };
}

export function faultyRows(plan: ImportPlan): PlannedRow[] {
  return plan.rows.filter(({ problems }) => problems.length > 0);
}

export function totalMinutes(plan: ImportPlan): number {
  return sum(plan.newBalances.map(({ minutes }) => minutes));
}

/** Whether any new person is something other than a client of their own. */
export function hasCompanies(plan: ImportPlan): boolean {
  return plan.newPeople.some(({ client, isFounder }) => client.name || !isFounder);
}
