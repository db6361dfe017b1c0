import { createHash } from "node:crypto";
import { lineField } from "../../basics/fields";
import { optionalWorkNoteField } from "../../sessions/fields";
import { withoutTimeOfDay } from "../import/dates";
import { plainWord } from "../import/headings";
import { plainCell } from "../import/sheet.server";
import type { Header, HistoryColumn } from "./headings";
import { readLength } from "./length";

/** What one row of the file says. */
export interface RowContent {
  /** As it is written, since its order may be in doubt. */
  dateText: string;
  minutes: number;
  person: string;
  email: string;
  client: string;
  project: string;
  task: string;
  note: string | null;
  /** False for a break, for time off, and for a timer that ran only seconds. */
  isWork: boolean;
}

const NAME_FIELDS = {
  person: lineField("The person"),
  email: lineField("The address", 254),
  client: lineField("The client"),
  project: lineField("The project"),
  task: lineField("The task"),
};

type Names = Record<keyof typeof NAME_FIELDS, string>;

const NAMED = Object.keys(NAME_FIELDS) as (keyof Names)[];
/** What these tools write in an empty cell. */
const PLACEHOLDER = /^(?:-|\((?:no|without) (?:client|project|task|description)\))$/i;
const NOT_WORK = /^(?:break|holiday|time ?off)$/i;
const DAMAGED = "\ufffd";

export function readRow(cells: string[], { positions }: Header): RowContent | { problem: string } {
  function cell(column: HistoryColumn): string {
    const text = plainCell(cells[positions.get(column) ?? -1] ?? "");
    return PLACEHOLDER.test(text) ? "" : text;
  }
  const length = readLength(cell("duration"), cell("decimal"));
  if ("problem" in length) return length;

  const names: Names = {
    person: cell("person") || `${cell("firstName")} ${cell("lastName")}`.trim(),
    email: cell("email"),
    client: cell("client"),
    project: cell("project"),
    task: cell("task"),
  };
  for (const column of NAMED.filter((each) => names[each])) {
    const { data, error } = NAME_FIELDS[column].safeParse(names[column]);
    if (error?.issues[0]?.code === "too_big") return { problem: error.issues[0].message };
    names[column] = data ?? "";
  }
  const { data: note = null, error } = optionalWorkNoteField.safeParse(cell("note"));
  if (error?.issues[0]) return { problem: error.issues[0].message };
  if ([note, ...Object.values(names)].some((text) => text?.includes(DAMAGED))) {
    return { problem: `It has a damaged character (${DAMAGED}). Export the file again as UTF-8` };
  }
  return {
    ...names,
    note,
    dateText: withoutTimeOfDay(cell("date").normalize("NFKC")),
    minutes: length.minutes,
    isWork: length.minutes > 0 && !NOT_WORK.test(cell("type")),
  };
}

/**
 * The same for a row in any export, whatever it is matched to here and however a spreadsheet has
 * saved it since. A change to it would have earlier imports added again.
 */
export function fingerprintOf(row: RowContent): string {
  const words = [row.email || row.person, row.client, row.project, row.task, row.note ?? ""];
  return createHash("sha256")
    .update([...words.map(plainWord), row.minutes].join("\n"))
    .digest("hex");
}
