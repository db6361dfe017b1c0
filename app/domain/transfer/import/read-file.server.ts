import { setImmediate as nextTurn } from "node:timers/promises";
import { found } from "../../basics/errors";
import { serviceName } from "../../catalog/store.server";
import { balanceKey } from "./balance.server";
import { COLUMN_LABELS } from "./columns";
import { shortened } from "./findings";
import { columnFor } from "./headings";
import { guessLayout, headerScore, type Layout, layoutProblem } from "./layout";
import type { ImportedPerson } from "./person";
import { firstRecords } from "./records.server";
import { unreadable } from "./refusals";
import { columnTitle, listRemark, remarksOn } from "./remarks.server";
import { type ClientRow, doubtsOf, readRow } from "./row.server";
import { readSheet, type Sheet, type SheetColumn } from "./sheet.server";
import { openSpreadsheet, type Spreadsheet } from "./spreadsheet.server";

/** A file that has been read and checked against itself, but not yet against the database. */
export interface ClientFile {
  /** Kept so that the file can be read again with another layout. */
  spreadsheet: Spreadsheet;
  sheetIndex: number;
  layout: Layout;
  columns: SheetColumn[];
  /** What the admin must settle about the columns. Until then there are no rows. */
  question: string | null;
  rows: ClientRow[];
  /** By address. A client may have a row for each balance, and their details are merged. */
  people: Map<string, ImportedPerson>;
  /** Whether the admin has asked for people with the same Company to become one client. */
  groupsByCompany: boolean;
  remarks: string[];
}

const ROWS_A_TURN = 250;
const IDENTIFYING = ["firstName", "lastName", "phone", "company"] as const;
const OTHER_DETAILS = [
  "billingName",
  "billingAddress",
  "billingTaxId",
  "timeZone",
  "clientName",
  "clientKey",
] as const;

function mergePerson({ people, layout }: ClientFile, row: ClientRow): void {
  const { person } = row;
  if (!person) return;
  const merged = people.get(person.email) ?? { ...person };
  people.set(person.email, merged);
  merged.isDisabled ||= person.isDisabled;
  merged.clientRole ??= person.clientRole;
  for (const detail of [...IDENTIFYING, ...OTHER_DETAILS]) {
    const [earlier, typed] = [merged[detail], person[detail]];
    merged[detail] ??= typed;
    if (!earlier || !typed || earlier.toLowerCase() === typed.toLowerCase()) continue;
    const identifies = IDENTIFYING.some((name) => name === detail);
    (identifies ? doubtsOf(row, layout) : row.notes).push(
      `${COLUMN_LABELS[detail]} is "${shortened(typed)}" here, but "${shortened(earlier)}" in an earlier row for this address`,
    );
  }
}

function checkRepeat(firstRows: Map<string, number>, client: ClientRow): void {
  const { row, person, balance, problems } = client;
  if (!person || !balance) return;
  const key = balanceKey(person.email, balance);
  const firstRow = firstRows.get(key);
  if (firstRow === undefined) {
    firstRows.set(key, row);
  } else {
    const expiring = balance.expiresOn ? " that expire on this day" : "";
    const hours = `${serviceName(balance.service)} hours${expiring}`;
    problems.push(`Row ${firstRow} already gives this address ${hours}. Keep one of the two`);
  }
}

function questionAbout(sheet: Sheet, layout: Layout, isSure: boolean): string | null {
  if (!isSure) return "No row has the heading Email. Choose what each column holds";
  const problem = layoutProblem(layout.meanings, (index) => columnTitle(sheet.columns, index));
  if (problem || sheet.rows.length > 0) return problem;
  return "No row under the headings has an email address. Check the row and the columns";
}

function sheetRemarks({ sheets }: Spreadsheet, sheetIndex: number): string[] {
  const others = sheets.map(({ name }) => name).toSpliced(sheetIndex, 1);
  return listRemark(`Only the sheet "${sheets[sheetIndex]?.name}" is read, and not`, others);
}

/** Reads one sheet, by the layout that the admin chose or else by a guess. */
export async function readClients(
  spreadsheet: Spreadsheet,
  sheetIndex: number,
  chosen?: Layout,
): Promise<ClientFile> {
  const csv = found(spreadsheet.sheets[sheetIndex], "sheet");
  const { isSure, ...layout } = chosen
    ? { ...chosen, isSure: true }
    : guessLayout(await firstRecords(csv));
  const sheet = await readSheet(csv, layout, spreadsheet.isWorkbook);
  const file: ClientFile = {
    spreadsheet,
    sheetIndex,
    layout,
    columns: sheet.columns,
    question: questionAbout(sheet, layout, isSure),
    rows: [],
    people: new Map(),
    groupsByCompany: false,
    remarks: [
      ...sheetRemarks(spreadsheet, sheetIndex),
      ...remarksOn(sheet),
      ...spreadsheet.remarks,
    ],
  };
  if (file.question) return file;

  const firstRows = new Map<string, number>();
  for (const sheetRow of sheet.rows) {
    const row = readRow(sheetRow, layout);
    mergePerson(file, row);
    checkRepeat(firstRows, row);
    if (file.rows.push(row) % ROWS_A_TURN === 0) await nextTurn();
  }
  return file;
}

/** The first of the sheets whose headings name the most columns. */
async function likeliestSheet({ sheets }: Spreadsheet): Promise<number> {
  if (sheets.length === 1) return 0;
  const scores: number[] = [];
  for (const csv of sheets) {
    const records = await firstRecords(csv);
    scores.push(Math.max(0, ...records.map(headerScore)));
  }
  return scores.indexOf(Math.max(...scores));
}

/** Finds the clients in a file, however it was saved. Throws if no choice of columns could help. */
export async function readImportFile(bytes: Buffer): Promise<ClientFile> {
  const spreadsheet = await openSpreadsheet(bytes, (cell) => columnFor(cell) !== null);
  const file = await readClients(spreadsheet, await likeliestSheet(spreadsheet));
  if (spreadsheet.sheets.length > 1 || file.columns.some(({ example }) => example)) return file;
  const hasHeader = file.layout.headerRow !== null;
  throw unreadable(
    hasHeader ? "The file has a header, but no clients under it" : "The file is empty",
  );
}
