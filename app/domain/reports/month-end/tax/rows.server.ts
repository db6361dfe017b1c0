import type { ReportQuery } from "../definition.server";
import {
  amounts,
  CLIENT,
  DATE,
  DOCUMENT,
  type Documented,
  ORDER_ID,
  shownIf,
  TYPE,
  withDocuments,
} from "../money/columns.server";
import { type ReportColumn, type ReportTable, reportTable } from "../table.server";
import { isSale, taxEntriesOf, type TaxEntry, taxOf } from "./entries.server";

/** The two parts of a rate, for the files. */
export function partColumns<Row extends Pick<TaxEntry, "partCents">>(): ReportColumn<Row>[] {
  return ["Tax, first part", "Tax, second part"].map((header, index) => ({
    header,
    unit: "cents",
    value: ({ partCents }) => partCents[index] ?? null,
    only: "csv",
  }));
}

const LISTS = new Map<
  string | undefined,
  { title: string; includes: (entry: TaxEntry) => boolean }
>([
  ["all", { title: "Sales and credits", includes: () => true }],
  ["sales", { title: "Sales", includes: isSale }],
  ["credits", { title: "Credits", includes: (entry) => !isSale(entry) }],
]);

/** With only one part of its rate, or not at all if it lacks that part. */
function narrowed(entry: TaxEntry, key: string | undefined): TaxEntry[] {
  if (!key) return [entry];
  const { parts } = entry.category;
  if (!parts.some((part) => part.key === key)) return [];
  const partCents = entry.partCents.map((cents, index) => (parts[index]?.key === key ? cents : 0));
  const label = parts.find((part) => part.key === key)?.label ?? "";
  return [{ ...entry, partCents, category: { ...entry.category, label } }];
}

/** `rows` is `all`, `sales` or `credits`, which may be narrowed to a `rate` or to a `part` of one. */
export function taxRows(query: ReportQuery): ReportTable | null {
  const { rows = "", rate, part, basis } = query.filter;
  const list = LISTS.get(rows);
  if (!list) return null;
  const isWanted = (entry: TaxEntry): boolean =>
    list.includes(entry) && entry.category.key === (rate ?? entry.category.key);
  const taxId: ReportColumn<TaxEntry, Documented> = {
    header: "Tax ID",
    unit: "text",
    value: (row) => row.taxId,
  };

  return reportTable<TaxEntry, TaxEntry & Documented>({
    name: rows,
    title: `${list.title} by ${basis} date`,
    async *find() {
      for await (const month of taxEntriesOf(query)) {
        yield month.filter(isWanted).flatMap((entry) => narrowed(entry, part));
      }
    },
    complete: withDocuments,
    columns: [
      ...[DATE, TYPE, CLIENT, DOCUMENT],
      shownIf(rate === "reverse-charge", taxId),
      { header: "Rate", unit: "text", value: ({ category }) => category.label },
      amounts("Net", ({ netCents }: TaxEntry) => netCents),
      amounts<TaxEntry>("Tax", taxOf),
      amounts("Total", (entry: TaxEntry) => entry.netCents + taxOf(entry)),
      ...partColumns<TaxEntry>(),
      ORDER_ID,
    ],
  });
}
