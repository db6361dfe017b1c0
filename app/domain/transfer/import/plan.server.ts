import type { Tx } from "~/platform/db/client.server";
import type { ClientFile } from "./read-file.server";
import type { ClientRow, OpeningBalance, Person } from "./row";

export interface Account {
  id: string;
  isVerified: boolean;
  /** By service, the opening balances that it was given before. */
  importedMinutes: Partial<Record<string, number>>;
}

export interface PlannedRow extends ClientRow {
  account: Account | undefined;
  addsBalance: boolean;
}

/** What importing a file would do to the database as it stands. */
export interface ImportPlan {
  rows: PlannedRow[];
  accounts: Map<string, Account>;
  newPeople: Person[];
  newBalances: (OpeningBalance & { email: string })[];
  /** The unverified accounts that would gain a balance. */
  reclaimedIds: string[];
}

interface AccountRow {
  id: string;
  email: string;
  isVerified: number | bigint;
  imported: string;
}

async function findAccounts(reader: Tx, emails: string[]): Promise<Map<string, Account>> {
  const rows = await reader.$queryRaw<AccountRow[]>`
    SELECT u.id, u.email, u.emailVerifiedAt IS NOT NULL AS isVerified,
      (SELECT json_group_object(l.service, e.totalDelta)
        FROM Lot AS l JOIN LedgerEntry AS e ON e.lotId = l.id AND e.kind = 'import'
        WHERE l.userId = u.id AND l.importKey IS NOT NULL) AS imported
    FROM json_each(${JSON.stringify(emails)}) AS wanted
    JOIN User AS u ON u.email = wanted.value`;
  return new Map(
    rows.map(({ id, email, isVerified, imported }) => [
      email,
      { id, isVerified: Boolean(isVerified), importedMinutes: JSON.parse(imported) },
    ]),
  );
}

function missingNames({ firstName, lastName }: Person): string[] {
  return [
    ...(firstName ? [] : ["First name is required for a new client"]),
    ...(lastName ? [] : ["Last name is required for a new client"]),
  ];
}

function planRow(row: ClientRow, file: ClientFile, accounts: Map<string, Account>): PlannedRow {
  const person = row.person && (file.people.get(row.person.email) ?? null);
  const account = person ? accounts.get(person.email) : undefined;
  const problems = person && !account ? [...row.problems, ...missingNames(person)] : row.problems;
  const addsBalance =
    problems.length === 0 &&
    row.balance !== null &&
    account?.importedMinutes[row.balance.service] === undefined;
  const { typedEmail, balance, notes } = row;
  return { row: row.row, typedEmail, person, balance, notes, account, problems, addsBalance };
}

export async function planImport(reader: Tx, file: ClientFile): Promise<ImportPlan> {
  const accounts = await findAccounts(reader, [...file.people.keys()]);
  const rows = file.rows.map((row) => planRow(row, file, accounts));
  const gaining = rows.filter(({ addsBalance }) => addsBalance);
  const reclaimedIds = gaining.flatMap(({ account }) =>
    account && !account.isVerified ? [account.id] : [],
  );
  return {
    rows,
    accounts,
    newPeople: [...file.people.values()].filter(({ email }) => !accounts.has(email)),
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
  return plan.newBalances.reduce((total, { minutes }) => total + minutes, 0);
}
