import type { CsvRecord } from "../import/layout";
import { type Csv, firstRecords, forEachRecord } from "../import/records.server";
import { unreadable } from "../import/refusals";
import { listRemark } from "../import/remarks.server";
import { openSpreadsheet, type Spreadsheet } from "../import/spreadsheet.server";
import { isAside, slipIn } from "../import/stray-rows";
import { type DateDoubt, doubtAbout } from "./days";
import { asHeader, type Header, headerProblem, isHistoryHeading } from "./headings";
import { fingerprintOf, readRow } from "./row.server";
import { type Source, Sources } from "./sources";

export interface FileEntry {
  /** Its number in the spreadsheet. */
  row: number;
  dateText: string;
  minutes: number;
  person: Source;
  client: Source;
  task: Source;
  project: string;
  note: string | null;
  fingerprint: string;
}

export interface RowProblem {
  row: number;
  problem: string;
}

/** Another tool's time report, read but not yet matched to anything here. */
export interface HistoryFile {
  entries: FileEntry[];
  unreadableRows: RowProblem[];
  people: Source[];
  clients: Source[];
  /** Those that are matched one by one. Any others share a service. */
  tasks: Source[];
  dateDoubt: DateDoubt | null;
  remarks: string[];
  /** The length of its text. */
  bytes: number;
}

const MAX_ROWS = 100_000;
/** Each person, client and listed task is a field of one form. */
const MAX_PEOPLE = 200;
const MAX_CLIENTS = 1000;
const TASKS_LISTED = 100;
const MAX_PROJECTS = 3000;
/** Some twenty years of days, however they are spelled. */
const MAX_DATES = 8000;
const DATED_LINE = /[\r\n].*\d[-/.]\d\d?[-/.]\d/;

/** The row that names the most columns, in whichever sheet. */
async function findTable({ sheets }: Spreadsheet): Promise<Csv & { name: string; header: Header }> {
  const tables = [];
  const score = (header: Header): number =>
    header.positions.size + (headerProblem(header) ? 0 : 100);
  for (const sheet of sheets) {
    const headers = (await firstRecords(sheet)).map(asHeader);
    const [header] = headers.sort((a, b) => score(b) - score(a));
    if (header) tables.push({ ...sheet, header });
  }
  const [table] = tables.sort((a, b) => score(b.header) - score(a.header));
  if (!table) throw unreadable("The file is empty");
  const problem = headerProblem(table.header);
  if (problem) throw unreadable(problem);
  return table;
}

/** A title, a total, a footer, or the header again where two exports were pasted together. */
function isNoEntry({ row, cells }: CsvRecord, header: Header): boolean {
  const date = cells[header.positions.get("date") ?? -1] ?? "";
  if (row < header.row || isHistoryHeading(date)) return true;
  const isDatedRow = /^\d|\d$/.test(date) && cells.filter(Boolean).length > 1;
  return !isDatedRow && isAside(cells);
}

function fileRemarks({ sheets, isWorkbook, remarks }: Spreadsheet, sheetName: string): string[] {
  if (!isWorkbook) return remarks;
  const others = sheets.map(({ name }) => name).filter((name) => name !== sheetName);
  return listRemark(`Only the sheet "${sheetName}" is read, and not`, others);
}

/** Throws if the file is no time report. A row that cannot be read is only listed. */
export async function readHistoryFile(bytes: Buffer): Promise<HistoryFile> {
  const spreadsheet = await openSpreadsheet(bytes, isHistoryHeading);
  const table = await findTable(spreadsheet);
  const { header } = table;
  const lengths = [header.positions.get("duration"), header.positions.get("decimal")];
  const meanings = header.cells.map((_, index) => (lengths.includes(index) ? "hours" : null));

  const people = new Sources("team member", MAX_PEOPLE);
  const clients = new Sources("client", MAX_CLIENTS);
  const projects = new Sources("project", MAX_PROJECTS);
  const tasks = new Sources("task", MAX_ROWS);
  const dates = new Sources("different date", MAX_DATES);
  const entries: FileEntry[] = [];
  const unreadableRows: RowProblem[] = [];
  const asides: number[] = [];
  const notWork: number[] = [];

  function take(record: CsvRecord): unknown {
    const { row, cells } = record;
    if (row === header.row) return;
    if (isNoEntry(record, header)) return asides.push(row);
    const slip = !spreadsheet.isWorkbook && slipIn(cells, meanings, table.delimiter, DATED_LINE);
    const content = slip ? { problem: slip } : readRow(cells, header);
    if ("problem" in content) return unreadableRows.push({ row, problem: content.problem });
    if (!content.isWork) return notWork.push(row);

    const { minutes, note, client, project } = content;
    return entries.push({
      row,
      minutes,
      note,
      dateText: dates.count(content.dateText, "", minutes).name,
      person: people.count(content.person, content.email, minutes),
      // Some of Toggl's reports have no Client column, and then only the project tells.
      client: clients.count(client, client ? "" : project, minutes),
      project: projects.count(project, client, minutes).name,
      task: tasks.count(content.task, "", minutes),
      fingerprint: fingerprintOf(content),
    });
  }
  await forEachRecord(table, take, MAX_ROWS);

  if (entries.length === 0) {
    const [first] = unreadableRows;
    throw unreadable(
      first
        ? `No row can be read. Row ${first.row}: ${first.problem}`
        : "The file has a header, but no time worked under it",
    );
  }
  return {
    entries,
    unreadableRows,
    people: people.mostTimeFirst(),
    clients: clients.mostTimeFirst(),
    tasks: tasks.mostTimeFirst().slice(0, TASKS_LISTED),
    dateDoubt: doubtAbout(dates.mostTimeFirst().map(({ name }) => name)),
    remarks: [
      ...fileRemarks(spreadsheet, table.name),
      ...listRemark("Rows skipped as titles, totals or comments", asides),
      ...listRemark("Rows skipped as breaks, time off or under half a minute", notWork),
    ],
    bytes: table.bytes.length,
  };
}
