import { type OpeningBalance, readBalance } from "./balance.server";
import { COLUMN_LABELS, COLUMN_NAMES } from "./columns";
import { type Findings, shortened } from "./findings";
import { hasBalances, type Layout } from "./layout";
import { type ImportedPerson, readPerson } from "./person";
import type { Cells, SheetRow } from "./sheet.server";

export interface ClientRow extends Findings {
  row: number;
  /** As it is in the file, for a row whose person cannot be read. */
  typedEmail: string;
  person: ImportedPerson | null;
  balance: OpeningBalance | null;
}

const FAILED_FORMULA = /^#(?:N\/A|UNCALCULATED|(?:REF|VALUE|DIV\/0|NUM|NULL|SPILL|ERROR)!|NAME\?)$/;

/**
 * Where to put a flaw in a client's details. Another tool's contact list is taken as it comes, with
 * a note. Beside a balance, the flaw may mean that the hours would go to the wrong person.
 */
export function doubtsOf(findings: Findings, { meanings }: Layout): string[] {
  return hasBalances(meanings) ? findings.problems : findings.notes;
}

function damageIn(cells: Cells): string | undefined {
  const failed = COLUMN_NAMES.find((column) => FAILED_FORMULA.test(cells[column] ?? ""));
  if (failed) {
    return `${COLUMN_LABELS[failed]} "${cells[failed]}" cannot be read: its formula has no result. Correct it in your spreadsheet and save again`;
  }
  const isDamaged = Object.values(cells).some((cell) => cell.includes("\ufffd"));
  return isDamaged
    ? "A character is damaged (\ufffd). Type it again and save as CSV UTF-8"
    : undefined;
}

/** Reads one row by itself, and reports what is wrong with it. */
export function readRow(
  { row, cells, fault = damageIn(cells) }: SheetRow,
  layout: Layout,
): ClientRow {
  const typedEmail = shortened(cells.email ?? "");
  if (fault) return { row, typedEmail, person: null, balance: null, problems: [fault], notes: [] };

  const findings: Findings = { problems: [], notes: [] };
  const person = readPerson(cells, findings, doubtsOf(findings, layout));
  const balance = readBalance(cells, layout.dateOrder, findings);
  return { row, typedEmail, person, balance, problems: findings.problems, notes: findings.notes };
}
