/** The week grid: a row for each client, project and service, and a cell for each day. */
import { addDays, isDate } from "../basics/days";
import { formatLength } from "./length";

/** With a cell for each day, this many rows still fit in one form. */
export const MAX_GRID_ROWS = 100;

export interface RowKey {
  clientId: string;
  projectId: string | null;
  service: string;
}

/** No id holds an underscore. */
export function rowName({ clientId, projectId, service }: RowKey): string {
  return [clientId, projectId ?? "", service].join("_");
}

export function parseRowName(name: string): RowKey | null {
  const [clientId, projectId, service, rest] = name.split("_");
  return clientId && service && rest === undefined
    ? { clientId, projectId: projectId || null, service }
    : null;
}

export function cellName(row: RowKey, date: string): string {
  return `cell_${date}_${rowName(row)}`;
}

export function parseCellName(name: string): (RowKey & { date: string }) | null {
  const [, date = "", rest = ""] = /^cell_([\d-]+)_(.*)$/.exec(name) ?? [];
  const row = parseRowName(rest);
  return row && isDate(date) ? { ...row, date } : null;
}

export function daysFrom(first: string): string[] {
  return Array.from({ length: 7 }, (_, index) => addDays(first, index));
}

/** What each cell's field holds, by its name. */
export function cellTexts(
  rows: (RowKey & { cells: { date: string; minutes: number }[] })[],
): Record<string, string> {
  return Object.fromEntries(
    rows.flatMap((row) =>
      row.cells.map(({ date, minutes }) => [
        cellName(row, date),
        minutes ? formatLength(minutes) : "",
      ]),
    ),
  );
}

/** In place of a member of staff's id. */
export const WHOLE_TEAM = "all";
