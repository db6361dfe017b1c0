import { type CsvCell, csvChunks } from "~/platform/csv.server";
import { amountNumber, currencyCode } from "../../basics/currency";

/** Small enough that a request which arrives meanwhile hardly waits. */
const BATCH_SIZE = 200;

/** The Prisma arguments that read the rows after a key, which costs the same at any depth. */
export interface Batch<Key = string> {
  where: { id: { gt: Key | undefined } };
  orderBy: { id: "asc" };
  take: number;
}

/**
 * By heading. A heading that ends in " at" holds instants, and is given the name of their zone.
 * In one that ends in "(currency)", that word becomes the code of the site's.
 */
export type Columns<Row> = Record<string, (row: Row) => CsvCell | Date>;

export type CsvTable = (timeZone: string) => AsyncGenerator<string>;

/** A bare number, so that a spreadsheet can add it up. */
export function money(cents: number | null, currency?: string): number | null {
  return cents === null ? null : amountNumber(cents, currency);
}

export async function* inBatches<Key, Row extends { id: Key }>(
  read: (batch: Batch<Key>) => Promise<Row[]>,
): AsyncGenerator<Row[]> {
  let lastId: Key | undefined;
  for (;;) {
    const rows = await read({
      where: { id: { gt: lastId } },
      orderBy: { id: "asc" },
      take: BATCH_SIZE,
    });
    if (rows.length > 0) yield rows;
    if (rows.length < BATCH_SIZE) return;
    lastId = rows.at(-1)?.id;
  }
}

/** Swedish writes "2027-03-12 09:00:00", which a spreadsheet reads as a date in any language. */
function instantFormat(timeZone: string): Intl.DateTimeFormat {
  return new Intl.DateTimeFormat("sv-SE", { dateStyle: "short", timeStyle: "medium", timeZone });
}

export function csvOfBatches<Row>(
  batches: () => AsyncIterable<Row[]>,
  columns: Columns<Row>,
): CsvTable {
  const readers = Object.values(columns);

  async function* cells(timeZone: string): AsyncGenerator<CsvCell[][]> {
    const { format } = instantFormat(timeZone);
    const asCell = (value: CsvCell | Date): CsvCell =>
      value instanceof Date ? format(value) : value;
    for await (const rows of batches()) {
      yield rows.map((row) => readers.map((valueOf) => asCell(valueOf(row))));
    }
  }

  return (timeZone) => {
    const header = Object.keys(columns).map((heading) =>
      heading.endsWith(" at")
        ? `${heading} (${timeZone})`
        : heading.replace("(currency)", `(${currencyCode()})`),
    );
    return csvChunks(header, cells(timeZone));
  };
}

/** A row for each record. */
export function csvTable<Row extends { id: Key }, Key>(
  read: (batch: Batch<Key>) => Promise<Row[]>,
  columns: Columns<Row>,
): CsvTable {
  return csvOfBatches(() => inBatches(read), columns);
}
