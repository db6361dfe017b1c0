import { currencyCode } from "../../../basics/currency";
import { formatMoney } from "../../../basics/format";
import { METHOD_NAMES } from "../../../orders/labels";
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
import { monthByMonth, type ReportPeriod } from "../period.server";
import { type ReportColumn, type ReportTable, reportTable } from "../table.server";
import { cashEntriesIn, type CashEntry, isInSiteCurrency } from "./entries.server";
import { MEASURE_NAMES, type MeasureName, MEASURES, netOf, revenueOf } from "./measures";

const REFERENCES: ReportColumn<CashEntry>[] = [
  { header: "Reference", unit: "text", value: ({ reference }) => reference, only: "csv" },
  { header: "Payment ID", unit: "text", value: ({ paymentId }) => paymentId, only: "csv" },
];

/** The rows of one measure, or without one all. A page has room for either the fees or the tax. */
export function entryTable(
  period: ReportPeriod,
  measure?: MeasureName,
  method?: string,
): ReportTable {
  const isWanted = (entry: CashEntry): boolean =>
    isInSiteCurrency(entry) &&
    entry.method === (method ?? entry.method) &&
    (!measure || MEASURES[measure].of(entry, period.to) !== 0);
  const isRevenue = measure === "tax" || measure === "revenue";
  const amount =
    measure === "refunds"
      ? amounts("Refunded", ({ amountCents }: CashEntry) => 0 - amountCents)
      : amounts("Amount", ({ amountCents }: CashEntry) => amountCents);
  const fee = {
    ...amounts("Fee", ({ feeCents }: CashEntry) => feeCents ?? 0),
    value: ({ feeCents }: CashEntry) => feeCents,
  };
  const showsFees = !isRevenue && measure !== "refunds";
  return reportTable<CashEntry, CashEntry & Documented>({
    name: measure ?? "entries",
    title: measure ? MEASURES[measure].label : "Money In and Out",
    find: () =>
      monthByMonth(period, async (month) => (await cashEntriesIn(month)).filter(isWanted)),
    complete: withDocuments,
    columns: [
      ...[DATE, TYPE, CLIENT, DOCUMENT],
      { header: "Method", unit: "text", value: (entry) => METHOD_NAMES[entry.method] },
      amount,
      shownIf(showsFees, fee),
      shownIf(showsFees, amounts("Net", netOf)),
      shownIf(isRevenue, amounts("Tax", MEASURES.tax.of)),
      shownIf(isRevenue, amounts("Revenue", revenueOf)),
      ...REFERENCES,
      ORDER_ID,
    ],
  });
}

export function otherCurrencyTable(entries: CashEntry[]): ReportTable {
  const money = (header: string, key: "amountCents" | "feeCents"): ReportColumn<CashEntry> => ({
    header,
    unit: "text",
    value: ({ [key]: cents, currency }) => (cents === null ? null : formatMoney(cents, currency)),
  });
  return reportTable<CashEntry, CashEntry & Documented>({
    name: "other-currencies",
    title: "In Other Currencies",
    note: "These are in none of the figures above.",
    find: () => [entries],
    complete: withDocuments,
    columns: [
      ...[DATE, TYPE, DOCUMENT],
      { header: "Currency", unit: "text", value: ({ currency }) => currencyCode(currency) },
      ...[money("Amount", "amountCents"), money("Fee", "feeCents")],
      ...REFERENCES,
    ],
  });
}

/** `rows` names a measure, which may be narrowed to a `method`. */
export function cashRows({ period, filter }: ReportQuery): ReportTable | null {
  const measure = MEASURE_NAMES.find((name) => name === filter.rows);
  return measure ? entryTable(period, measure, filter.method) : null;
}
