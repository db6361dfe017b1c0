import { sum } from "../../../basics/numbers";
import type { Report, ReportQuery } from "../definition.server";
import { amounts } from "../money/columns.server";
import type { Figure, Filter } from "../report";
import { type ReportColumn, type ReportTable, reportTable } from "../table.server";
import { isSale, taxEntriesOf, taxOf } from "./entries.server";
import { partColumns, taxRows } from "./rows.server";
import { APART, type CategoryShare, type Named } from "./split";

/** A category's sales less its credits, and its sales alone. */
interface RateTotal extends CategoryShare {
  soldNetCents: number;
  soldTaxCents: number;
}

function ratesFirst({ category: a }: RateTotal, { category: b }: RateTotal): number {
  return APART.indexOf(a) - APART.indexOf(b) || a.key.localeCompare(b.key, "en");
}

async function rateTotals(query: ReportQuery): Promise<RateTotal[]> {
  const totals = new Map<string, RateTotal>();
  for await (const month of taxEntriesOf(query)) {
    for (const entry of month) {
      const { category, netCents, partCents } = entry;
      const total = totals.get(category.key) ?? {
        ...{ category, netCents: 0, partCents: [] },
        ...{ soldNetCents: 0, soldTaxCents: 0 },
      };
      totals.set(category.key, total);
      total.netCents += netCents;
      total.partCents = partCents.map((cents, index) => cents + (total.partCents[index] ?? 0));
      if (!isSale(entry)) continue;
      total.soldNetCents += netCents;
      total.soldTaxCents += taxOf(entry);
    }
  }
  return [...totals.values()].sort(ratesFirst);
}

const SUMS: Record<string, (total: RateTotal) => number> = {
  Net: ({ netCents }) => netCents,
  Tax: taxOf,
  Total: (total) => total.netCents + taxOf(total),
};

function figuresOf(totals: RateTotal[]): Figure[] {
  return Object.entries(SUMS).map(([label, centsOf]) => ({
    ...{ label, unit: "cents", value: sum(totals.map(centsOf)) },
    link: { rows: "all" },
  }));
}

const NOTES: Partial<Record<string, string>> = {
  invoice:
    "Invoices and the receipts of card purchases, less credit notes. The total is what Receivables shows as invoiced less credited.",
  payment:
    "Payments less refunds, each with its share of the tax. The net is the dashboard's revenue.",
};

function rateTable(totals: RateTotal[], { basis = "" }: Filter): ReportTable {
  const column = (
    header: string,
    rows: string,
    centsOf: (total: RateTotal) => number,
  ): ReportColumn<RateTotal> =>
    amounts(header, centsOf, (total) => (total ? { rows, rate: total.category.key } : { rows }));
  return reportTable<RateTotal, RateTotal>({
    name: "rates",
    title: "By Rate",
    note: NOTES[basis],
    find: () => [totals],
    complete: (rows) => rows,
    columns: [
      { header: "Rate", unit: "text", value: ({ category }) => category.label },
      column("Net sales", "sales", ({ soldNetCents }) => soldNetCents),
      column("Net credits", "credits", (total) => total.netCents - total.soldNetCents),
      column("Tax on sales", "sales", ({ soldTaxCents }) => soldTaxCents),
      column("Tax on credits", "credits", (total) => taxOf(total) - total.soldTaxCents),
      ...Object.entries(SUMS).map(([header, centsOf]) => column(header, "all", centsOf)),
      ...partColumns<RateTotal>(),
    ],
  });
}

interface PartTotal extends Named {
  netCents: number;
  taxCents: number;
}

/** A tax that is both a rate by itself and a part of another has one row. */
function partTotals(totals: RateTotal[]): PartTotal[] {
  const parts = new Map<string, PartTotal>();
  for (const { category, netCents, partCents } of totals) {
    for (const [index, part] of category.parts.entries()) {
      const before = parts.get(part.key) ?? { netCents: 0, taxCents: 0 };
      const taxCents = before.taxCents + (partCents[index] ?? 0);
      parts.set(part.key, { ...part, netCents: before.netCents + netCents, taxCents });
    }
  }
  return [...parts.values()];
}

function partTable(totals: RateTotal[]): ReportTable {
  const rowsOf = (part?: PartTotal): Filter =>
    part ? { rows: "all", part: part.key } : { rows: "all" };
  return reportTable<PartTotal, PartTotal>({
    name: "parts",
    title: "By Tax",
    note: "Both parts of a rate are charged on the same net.",
    find: () => [partTotals(totals)],
    complete: (rows) => rows,
    columns: [
      { header: "Name", unit: "text", value: ({ label }) => label },
      { header: "Net", unit: "cents", value: ({ netCents }) => netCents, link: rowsOf },
      amounts<PartTotal>("Tax", ({ taxCents }) => taxCents, rowsOf),
    ],
  });
}

export const tax: Report = {
  title: "Tax",
  description: "Net and tax by rate, less credits.",
  choice: {
    name: "basis",
    label: "Basis",
    options: [
      { value: "invoice", label: "By invoice date" },
      { value: "payment", label: "By payment date" },
    ],
  },
  headline: async (query) => figuresOf(await rateTotals(query)),
  async summary(query) {
    const totals = await rateTotals(query);
    const hasParts = totals.some(({ category }) => category.parts.length > 1);
    return {
      figures: figuresOf(totals),
      tables: [rateTable(totals, query.filter), ...(hasParts ? [partTable(totals)] : [])],
    };
  },
  rows: taxRows,
};
