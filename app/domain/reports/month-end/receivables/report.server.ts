import { clientPath } from "../../../accounts/client-label";
import { formatDate } from "../../../basics/format";
import { withClientNames } from "../client-names.server";
import type { Report } from "../definition.server";
import { amounts, CLIENT, shownIf } from "../money/columns.server";
import { type Kind, KIND_NAMES } from "../money/kinds";
import type { Chart, Figure, Filter } from "../report";
import { type ReportColumn, type ReportTable, reportTable } from "../table.server";
import { type Account, accountsOf, centsIn, centsUnder } from "./accounts.server";
import { AGE_NAMES, OVERDUE, OWED } from "./ages";
import { type Heading, HEADING_NAMES, HEADINGS, KINDS_UNDER, shownUnder } from "./headings";
import { receivableRows } from "./rows.server";

type NamedAccount = Account & { clientName: string };

/** A figure of one account or of all, and the rows behind it. */
interface Measure {
  label: string;
  centsOf: (account: Account) => number;
  rows: Filter;
}

function balance(label: string, rows: Filter, ...keys: Parameters<typeof centsIn>[1][]): Measure {
  return { label, rows, centsOf: (account) => centsIn(account, ...keys) };
}

const OPENING = balance("Opening", { rows: "opening" }, "opening");
const CLOSING = balance("Closing", { rows: "closing" }, "closing");
const ALL_OWED = balance("Owed", { rows: "closing", age: "owed" }, ...OWED);
const ALL_OVERDUE = balance("Overdue", { rows: "closing", age: "overdue" }, ...OVERDUE);
const DUE_BACK = balance("Due back", { rows: "closing", age: "due-back" }, "due-back");
const BY_AGE = OWED.map((age) => balance(AGE_NAMES[age], { rows: "closing", age }, age));

function movement(heading: Heading): Measure {
  const centsOf = (account: Account): number => centsUnder(account, heading);
  return { label: HEADING_NAMES[heading], rows: { rows: heading }, centsOf };
}

const MOVEMENTS = HEADINGS.filter((heading) => heading !== "moved").map(movement);

function figure(total: Account, { label, centsOf, rows }: Measure): Figure {
  return { label, unit: "cents", value: centsOf(total), link: rows };
}

function column({ label, centsOf, rows }: Measure): ReportColumn<Account> {
  return amounts(label, centsOf, (account) =>
    account?.clientId ? { ...rows, client: account.clientId } : rows,
  );
}

const CLIENT_LINK: ReportColumn<Account, NamedAccount> = {
  ...CLIENT,
  link: ({ clientId }) => (clientId ? clientPath(clientId) : undefined),
};

const CLIENT_ID: ReportColumn<Account> = {
  header: "Client ID",
  unit: "text",
  value: ({ clientId }) => clientId,
  only: "csv",
};

function ageTable(clients: Account[], date: string): ReportTable {
  const hasDueBack = clients.some(DUE_BACK.centsOf);
  return reportTable<Account, NamedAccount>({
    name: "owed",
    title: `Owed at the end of ${formatDate(date)}`,
    note: "By days past the due date. An invoice without one is due on the day of its issue.",
    find: () => [clients.filter((client) => ALL_OWED.centsOf(client) || DUE_BACK.centsOf(client))],
    complete: withClientNames,
    columns: [
      CLIENT_LINK,
      ...[...BY_AGE, ALL_OWED].map(column),
      ...[DUE_BACK, CLOSING].map((measure) => shownIf(hasDueBack, column(measure))),
      CLIENT_ID,
    ],
  });
}

function movementTable(clients: Account[]): ReportTable {
  const moved = movement("moved");
  return reportTable<Account, NamedAccount>({
    name: "movement",
    title: "Movement by Client",
    note: "Opening + invoiced − paid + refunded − credited = closing, with tax.",
    find: () => [clients],
    complete: withClientNames,
    columns: [
      CLIENT_LINK,
      ...[OPENING, ...MOVEMENTS].map(column),
      shownIf(clients.some(moved.centsOf), column(moved)),
      column(CLOSING),
      CLIENT_ID,
    ],
  });
}

interface KindTotal {
  heading: Heading;
  kind: Kind;
  cents: number;
}

function kindTable(total: Account): ReportTable {
  const kinds = HEADINGS.flatMap((heading) =>
    KINDS_UNDER[heading].map((kind) => ({
      heading,
      kind,
      cents: shownUnder(heading, centsIn(total, kind)),
    })),
  );
  return reportTable<KindTotal, KindTotal>({
    name: "types",
    title: "Movement by Type",
    note: "To compare with the cash report and the exports. A card purchase has a receipt and no invoice.",
    find: () => [kinds.filter(({ cents }) => cents !== 0)],
    complete: (rows) => rows,
    columns: [
      { header: "Type", unit: "text", value: ({ kind }) => KIND_NAMES[kind] },
      { header: "Part of", unit: "text", value: ({ heading }) => HEADING_NAMES[heading] },
      {
        header: "Amount",
        unit: "cents",
        value: ({ cents }) => cents,
        link: ({ heading, kind }) => ({ rows: heading, kind }),
      },
    ],
  });
}

function ageChart(total: Account): Chart {
  const bars = BY_AGE.map(({ label, centsOf }) => ({
    label,
    tick: label,
    values: { Owed: centsOf(total) },
  }));
  return { title: "Owed by Days Overdue", unit: "cents", across: "Age", series: ["Owed"], bars };
}

export const receivables: Report = {
  title: "Receivables",
  description: "What clients owed as the period ended, and how it came to that.",
  async headline({ period }) {
    const { total } = await accountsOf(period);
    return [ALL_OWED, ALL_OVERDUE, movement("invoiced")].map((measure) => figure(total, measure));
  },
  async summary({ period }) {
    const { clients, total } = await accountsOf(period);
    const measures = [OPENING, ...MOVEMENTS, CLOSING, ALL_OVERDUE, DUE_BACK];
    return {
      figures: measures.map((measure) => figure(total, measure)),
      chart: ageChart(total),
      tables: [ageTable(clients, period.to), movementTable(clients), kindTable(total)],
    };
  },
  rows: receivableRows,
};
