import { setImmediate as nextTurn } from "node:timers/promises";
import { serviceName } from "../../catalog/services";
import { headingOf } from "./columns";
import { type ClientRow, type Person, readRow } from "./row";
import { readSheet } from "./sheet.server";

/** A file that has been read and checked against itself, but not yet against the database. */
export interface ClientFile {
  rows: ClientRow[];
  /** By address. A client may have a row for each service, and their details are merged. */
  people: Map<string, Person>;
  remarks: string[];
}

const ROWS_A_TURN = 250;
const DETAILS = ["firstName", "lastName", "phone", "company"] as const;

function mergePerson(people: ClientFile["people"], { person, problems }: ClientRow): void {
  if (!person) return;
  const merged = people.get(person.email) ?? { ...person };
  people.set(person.email, merged);
  for (const detail of DETAILS) {
    const [earlier, typed] = [merged[detail], person[detail]];
    merged[detail] ??= typed;
    if (earlier && typed && earlier.toLowerCase() !== typed.toLowerCase()) {
      problems.push(
        `${headingOf(detail)} is "${typed}" here, but "${earlier}" in an earlier row for this address`,
      );
    }
  }
}

function checkRepeat(firstRows: Map<string, number>, client: ClientRow): void {
  const { row, person, balance, problems } = client;
  if (!person || !balance) return;
  const key = `${person.email} ${balance.service}`;
  const firstRow = firstRows.get(key);
  if (firstRow === undefined) {
    firstRows.set(key, row);
  } else {
    const service = serviceName(balance.service);
    problems.push(
      `Row ${firstRow} already gives this address ${service} hours. Keep one of the two`,
    );
  }
}

export async function readClientFile(bytes: Uint8Array): Promise<ClientFile> {
  const sheet = await readSheet(bytes);
  const file: ClientFile = { rows: [], people: new Map(), remarks: sheet.remarks };
  const firstRows = new Map<string, number>();
  for (const sheetRow of sheet.rows) {
    const row = readRow(sheetRow);
    mergePerson(file.people, row);
    checkRepeat(firstRows, row);
    if (file.rows.push(row) % ROWS_A_TURN === 0) await nextTurn();
  }
  return file;
}
