import type { PaymentMethod } from "~/platform/db/client.server";
import { sum } from "../../../basics/numbers";
import { METHOD_NAMES } from "../../../orders/labels";
import { chartOver, type ChartPoint } from "../chart.server";
import type { Report } from "../definition.server";
import { amounts } from "../money/columns.server";
import { monthByMonth, type ReportPeriod } from "../period.server";
import type { Figure } from "../report";
import { type ReportTable, reportTable } from "../table.server";
import { cashEntriesIn, type CashEntry, isInSiteCurrency } from "./entries.server";
import { MEASURE_NAMES, type MeasureName, MEASURES, netOf } from "./measures";
import { cashRows, entryTable, otherCurrencyTable } from "./rows.server";

type MethodTotals = { method: PaymentMethod } & Partial<Record<MeasureName, number>>;

interface Cash {
  otherCurrencies: CashEntry[];
  methods: MethodTotals[];
  /** The net of each day and method. */
  days: ChartPoint[];
}

const NOTES: Partial<Record<MeasureName, string>> = {
  refunds: "With lost disputes, less what came back",
  net: "Payments less refunds and fees",
  revenue: "Payments less refunds and tax, as on the dashboard",
  unmatched: "Included in the figures here",
  "unknown-fees": "Payments whose fee is missing from this period",
};

async function cashOf(period: ReportPeriod): Promise<Cash> {
  const otherCurrencies: CashEntry[] = [];
  const methods = new Map<PaymentMethod, MethodTotals>();
  const days = new Map<string, ChartPoint>();
  function count(entry: CashEntry): void {
    const { method, date } = entry;
    const totals = methods.get(method) ?? { method };
    methods.set(method, totals);
    for (const name of MEASURE_NAMES)
      totals[name] = (totals[name] ?? 0) + MEASURES[name].of(entry, period.to);
    const value = (days.get(date + method)?.value ?? 0) + netOf(entry);
    days.set(date + method, { date, series: METHOD_NAMES[method], value });
  }

  for await (const month of monthByMonth(period, cashEntriesIn)) {
    for (const entry of month) {
      if (isInSiteCurrency(entry)) count(entry);
      else otherCurrencies.push(entry);
    }
  }
  const inOrder = [methods.get("stripe") ?? [], methods.get("invoice") ?? []].flat();
  return { otherCurrencies, methods: inOrder, days: [...days.values()] };
}

function figure({ methods }: Cash, name: MeasureName): Figure {
  return {
    label: MEASURES[name].label,
    unit: name === "unknown-fees" ? "count" : "cents",
    value: sum(methods.map((totals) => totals[name] ?? 0)),
    note: NOTES[name],
    link: { rows: name },
  };
}

const ALWAYS_SHOWN: MeasureName[] = ["payments", "refunds", "fees", "net"];

function methodTable(methods: MethodTotals[]): ReportTable {
  return reportTable<MethodTotals, MethodTotals>({
    name: "methods",
    title: "By Method",
    find: () => [methods],
    complete: (rows) => rows,
    columns: [
      { header: "Method", unit: "text", value: ({ method }) => METHOD_NAMES[method] },
      ...ALWAYS_SHOWN.map((name) =>
        amounts<MethodTotals>(
          MEASURES[name].label,
          (totals) => totals[name] ?? 0,
          (totals) => (totals ? { rows: name, method: totals.method } : { rows: name }),
        ),
      ),
    ],
  });
}

export const cash: Report = {
  title: "Cash",
  description: "Money that came in and went out, each on its own day.",
  async headline({ period }) {
    const totals = await cashOf(period);
    return (["payments", "refunds", "net"] as const).map((name) => figure(totals, name));
  },
  async summary({ period }) {
    const totals = await cashOf(period);
    const isShown = (name: MeasureName): boolean =>
      [...ALWAYS_SHOWN, "revenue"].includes(name) || figure(totals, name).value !== 0;
    const series = Object.values(METHOD_NAMES);
    return {
      figures: MEASURE_NAMES.filter(isShown).map((name) => figure(totals, name)),
      chart: chartOver(period, { title: "Net Cash", unit: "cents", series }, totals.days),
      tables: [
        entryTable(period),
        methodTable(totals.methods),
        ...(totals.otherCurrencies.length > 0 ? [otherCurrencyTable(totals.otherCurrencies)] : []),
      ],
    };
  },
  rows: cashRows,
};
