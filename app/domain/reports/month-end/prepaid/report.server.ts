import { MovementKind } from "~/platform/db/client.server";
import { clientPath } from "../../../accounts/client-label";
import { formatHours, formatMoney } from "../../../basics/format";
import { chartOver } from "../chart.server";
import { withClientNames } from "../client-names.server";
import type { Report, ReportQuery } from "../definition.server";
import type { Figure } from "../report";
import { type ReportColumn, type ReportTable, reportTable } from "../table.server";
import {
  type Amount,
  type ClientRoll,
  COLUMNS,
  flowsBy,
  prepaidByActiveClient,
  prepaidByClient,
  type PrepaidColumn,
  prepaidInTotal,
  type RollForward,
} from "./balances.server";
import { balanceRows, movementRows } from "./rows.server";

const LABELS: Record<PrepaidColumn, string> = {
  opening: "Opening",
  sold: "Sold",
  granted: "Granted",
  used: "Used",
  expired: "Expired",
  refunded: "Refunded",
  closing: "Closing",
};

type Unit = keyof Amount;

function figureOf(total: RollForward, column: PrepaidColumn, unit: Unit): Figure {
  const { minutes, cents } = total[column];
  const note = unit === "cents" ? formatHours(minutes) : formatMoney(cents);
  return { label: LABELS[column], unit, value: total[column][unit], note, link: { rows: column } };
}

function amountColumn(column: PrepaidColumn, unit: Unit): ReportColumn<ClientRoll> {
  return {
    header: LABELS[column],
    unit,
    value: (roll) => roll[column][unit],
    link: ({ clientId, [column]: { minutes, cents } }) =>
      clientId && (minutes || cents) ? { rows: column, client: clientId } : undefined,
    adds: (roll) => roll[column][unit],
    totalLink: { rows: column },
  };
}

function clientTable({ period }: ReportQuery, total: RollForward, unit: Unit): ReportTable {
  return reportTable({
    name: "clients",
    title: "By Client",
    note: "Opening + sold + granted − used − expired − refunded = closing. Money is net of tax.",
    async *find(use) {
      yield await (use === "page" ? prepaidByActiveClient(period, total) : prepaidByClient(period));
    },
    complete: withClientNames<ClientRoll>,
    columns: [
      {
        header: "Client",
        unit: "text",
        value: ({ clientId, clientName }) => (clientId ? clientName : "Clients with no movement"),
        link: ({ clientId }) => (clientId ? clientPath(clientId) : { rows: "closing" }),
      },
      ...COLUMNS.map((column) => ({ ...amountColumn(column, unit), only: "page" as const })),
      ...(["minutes", "cents"] as const).flatMap((each) =>
        COLUMNS.map((column) => ({ ...amountColumn(column, each), only: "csv" as const })),
      ),
      { header: "Client ID", unit: "text", value: (row) => row.clientId, only: "csv" },
    ],
  });
}

export const prepaid: Report = {
  title: "Prepaid Hours",
  description: "The time that clients hold and have yet to use, and what it is worth.",
  choice: {
    name: "in",
    label: "Measure",
    options: [
      { value: "money", label: "In money" },
      { value: "hours", label: "In hours" },
    ],
  },

  async headline({ period }) {
    const total = await prepaidInTotal(period, await flowsBy("countsOn", period));
    return [
      figureOf(total, "sold", "cents"),
      figureOf(total, "used", "cents"),
      { ...figureOf(total, "closing", "cents"), label: "Closing value" },
      { ...figureOf(total, "closing", "minutes"), label: "Closing hours" },
    ];
  },

  async summary(query) {
    const { period, filter } = query;
    const unit = filter.in === "hours" ? "minutes" : "cents";
    const flows = await flowsBy("countsOn", period);
    const total = await prepaidInTotal(period, flows);
    return {
      figures: COLUMNS.map((column) => figureOf(total, column, unit)),
      chart: chartOver(
        period,
        {
          title: "In and Out",
          unit,
          series: Object.values(MovementKind).map((kind) => LABELS[kind]),
        },
        flows.map((flow) => ({ date: flow.key, series: LABELS[flow.kind], value: flow[unit] })),
      ),
      tables: [clientTable(query, total, unit)],
    };
  },

  rows(query) {
    const column = COLUMNS.find((name) => name === query.filter.rows);
    if (!column) return null;
    if (column === "opening" || column === "closing") return balanceRows(query, column);
    return movementRows(query, column, LABELS[column]);
  },
};
