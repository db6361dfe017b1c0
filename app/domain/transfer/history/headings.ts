/** The columns of the detailed time reports of Harvest, Toggl Track and Clockify. */
import { plainWord } from "../import/headings";
import type { CsvRecord } from "../import/layout";

/** Of several headings with one meaning, the first that a file has is used. */
const HEADINGS = {
  date: ["Date", "Start date", "Spent date"],
  duration: ["Duration (h)", "Duration", "Hours", "Time (h)"],
  decimal: ["Duration (decimal)", "Time (decimal)"],
  person: ["User", "Member", "Person", "Team member"],
  firstName: ["First name"],
  lastName: ["Last name"],
  email: ["Email", "Email address"],
  client: ["Client", "Customer"],
  project: ["Project"],
  task: ["Task", "Activity"],
  note: ["Notes", "Note", "Description"],
  type: ["Type"],
};

export type HistoryColumn = keyof typeof HEADINGS;

const COLUMNS = Object.keys(HEADINGS) as HistoryColumn[];
const KNOWN = new Set(Object.values(HEADINGS).flat().map(plainWord));

export interface Header extends CsvRecord {
  positions: Map<HistoryColumn, number>;
}

export function isHistoryHeading(cell: string): boolean {
  return KNOWN.has(plainWord(cell));
}

export function asHeader(record: CsvRecord): Header {
  const words = record.cells.map(plainWord);
  const positions = new Map<HistoryColumn, number>();
  for (const column of COLUMNS) {
    const heading = HEADINGS[column].map(plainWord).find((word) => words.includes(word));
    if (heading) positions.set(column, words.indexOf(heading));
  }
  return { ...record, positions };
}

/** Why rows cannot be read under this header, if they cannot. */
export function headerProblem({ cells, positions }: Header): string | null {
  const advice = "Export the detailed time report from Harvest, Toggl or Clockify, in English";
  if (!positions.has("date")) return `No column is headed Date or Start date. ${advice}`;
  if (!positions.has("duration") && !positions.has("decimal")) {
    return `No column is headed Hours or Duration. ${advice}`;
  }
  const words = cells.map(plainWord);
  const repeated = [...positions.values()].find((at) => words.includes(words[at] ?? "", at + 1));
  return repeated === undefined ? null : `Two columns are headed "${cells[repeated]}". Keep one`;
}
