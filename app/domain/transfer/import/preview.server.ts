import { db } from "~/platform/db/client.server";
import { formatHours, fullName } from "../../format";
import { type Paged, paginate } from "../../paging";
import { faultyRows, planImport, type PlannedRow, totalMinutes } from "./plan.server";
import type { ClientFile } from "./read-file.server";
import type { OpeningBalance } from "./row";

export interface PreviewRow extends Pick<PlannedRow, "problems" | "notes" | "addsBalance"> {
  /** The row's number in the spreadsheet. */
  id: number;
  email: string;
  name: string;
  isNewClient: boolean;
  balance: OpeningBalance | null;
}

export interface Preview {
  rowCount: number;
  faultyCount: number;
  notedCount: number;
  newClients: number;
  newBalances: number;
  minutes: number;
  remarks: string[];
  /** The rows with problems if there are any; otherwise all, those with notes first. */
  list: Paged<PreviewRow>;
}

function accountNotes({ account, balance, addsBalance }: PlannedRow): string[] {
  if (!account || !balance) return [];
  if (addsBalance && !account.isVerified) {
    return [
      "This account is not verified. Its password will be cleared, and a link mailed to set one",
    ];
  }
  const earlier = account.importedMinutes[balance.service];
  if (earlier === undefined || earlier === balance.minutes) return [];
  return [`The earlier import of ${formatHours(earlier)} stands. Adjust it under Purchased Hours`];
}

function previewRow(planned: PlannedRow): PreviewRow {
  const { row, person, account, balance, addsBalance, problems, notes } = planned;
  return {
    id: row,
    email: person?.email ?? planned.typedEmail,
    name: fullName({ firstName: person?.firstName ?? "", lastName: person?.lastName ?? "" }),
    isNewClient: !account,
    balance,
    addsBalance,
    problems,
    notes: [...notes, ...accountNotes(planned)],
  };
}

export async function previewImport(file: ClientFile, page = 1): Promise<Preview> {
  const plan = await planImport(db, file);
  const faulty = faultyRows(plan).map(previewRow);
  const rows = plan.rows.map(previewRow);
  const noted = rows.filter(({ notes }) => notes.length > 0);
  const plain = rows.filter(({ notes }) => notes.length === 0);
  const listed = faulty.length > 0 ? faulty : [...noted, ...plain];
  return {
    rowCount: rows.length,
    faultyCount: faulty.length,
    notedCount: noted.length,
    newClients: plan.newPeople.length,
    newBalances: plan.newBalances.length,
    minutes: totalMinutes(plan),
    remarks: file.remarks,
    list: await paginate(page, listed.length, async ({ skip, take }) =>
      listed.slice(skip, skip + take),
    ),
  };
}
