import { expect } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { sum } from "~/domain/basics/numbers";
import { openReport } from "~/domain/reports/month-end/open.server";
import { periodOf } from "~/domain/reports/month-end/period.server";
import type { Filter, ReportValue } from "~/domain/reports/month-end/report";
import type { Days } from "~/domain/statements/period.server";

export type Row = Record<string, ReportValue>;

function open(name: string, days: Days, filter: Filter) {
  return openReport({ actor: SYSTEM, name, period: periodOf(days), filter });
}

/** A report's figures by their labels, and each table as it downloads. */
export async function read(name: string, days: Days, filter: Filter = {}) {
  const report = await open(name, days, filter);
  const tables: Record<string, Row[]> = {};
  for (const table of report.tables) {
    const rows: Row[] = (tables[table.name] = []);
    for await (const batch of table.fileRows()) {
      for (const cells of batch) {
        rows.push(
          Object.fromEntries(table.fileColumns.map(({ header }, index) => [header, cells[index]!])),
        );
      }
    }
  }
  const figures = Object.fromEntries(
    report.figures.map(({ label, value }) => [label, Number(value)]),
  );
  return { figures, tables, rows: Object.values(tables)[0]! };
}

export async function readAll(days: Days) {
  return {
    receivables: await read("receivables", days),
    byInvoice: await read("tax", days),
    byPayment: await read("tax", days, { basis: "payment" }),
    cash: await read("cash", days),
  };
}

export function total(rows: Row[], header: string): number {
  return sum(rows.map((row) => Number(row[header])));
}

export function cells(rows: Row[], ...headers: string[]): ReportValue[][] {
  return rows.map((row) => headers.map((header) => row[header]!));
}

/** The equations of docs/reports.md. */
export function expectToTie({
  receivables,
  byInvoice,
  byPayment,
  cash,
}: Awaited<ReturnType<typeof readAll>>) {
  for (const row of [receivables.figures, ...receivables.tables.movement!]) {
    const of = (header: string) => Number(row[header] ?? 0);
    expect(
      of("Opening") +
        of("Invoiced") -
        of("Paid") +
        of("Refunded") -
        of("Credited") +
        of("Moved by a merge"),
    ).toBe(of("Closing"));
  }
  const { Invoiced, Credited, Closing } = receivables.figures;
  expect(total(receivables.rows, "Owed") + total(receivables.rows, "Due back")).toBe(Closing);
  expect(byInvoice.figures.Total).toBe(Invoiced! - Credited!);
  expect(byPayment.figures.Net).toBe(cash.figures.Revenue);
  expect(byPayment.figures.Total).toBe(cash.figures.Payments! - cash.figures.Refunds!);
  const isPayment = ({ Type }: Row) => Type === "Payment";
  const matched = cash.rows.filter(({ Document }) => Document !== "Matches no order");
  expect(total(receivables.tables.types!.filter(isPayment), "Amount")).toBe(
    total(matched.filter(isPayment), "Amount"),
  );
}

/** Follows the link of every figure and cell of a report to its rows. */
export async function expectRowsToAddUp(name: string, days: Days, choice: Filter = {}) {
  const { figures, tables } = await open(name, days, choice);
  const shown = await Promise.all(tables.map((table) => table.page(1)));
  const linked = [
    ...figures,
    ...shown.flatMap(({ columns, list, total: last }) =>
      [...list.rows, last ?? { cells: [] }].flatMap((row) =>
        row.cells.map((cell, index) => ({ ...cell, label: columns[index]!.header })),
      ),
    ),
  ];
  const lists = new Map<string, Row[]>();
  for (const { label, value, link } of linked) {
    if (typeof link !== "object") continue;
    const key = JSON.stringify(link);
    const rows = lists.get(key) ?? (await read(name, days, { ...choice, ...link })).rows;
    lists.set(key, rows);
    const header = [
      label.split(" ")[0]!,
      ...(label === "Stripe's fees" ? ["Fee"] : []),
      ...["Outstanding", "Amount", "Refunded"],
    ].find((each) => each in (rows[0] ?? {}));
    expect(
      label === "Fees not known" ? rows.length : total(rows, header ?? ""),
      `${label} ${key}`,
    ).toBe(value);
  }
}
