import { addDays } from "../../../basics/days";
import { formatDate } from "../../../basics/format";
import type { ReportQuery } from "../definition.server";
import {
  amounts,
  CLIENT,
  DATE,
  DOCUMENT,
  type Documented,
  ORDER_ID,
  TYPE,
  withDocuments,
} from "../money/columns.server";
import { ordersMovedIn } from "../money/histories.server";
import { type Movement, movementsOf } from "../money/history";
import { isWithin, KIND_NAMES, oldestFirst } from "../money/kinds";
import { monthByMonth, periodOf, type ReportPeriod } from "../period.server";
import { type ReportTable, reportTable } from "../table.server";
import { type Age, AGE_NAMES, OVERDUE, OWED } from "./ages";
import { type Balance, balanceAfter, type MovedOrder, ordersOf } from "./balances.server";
import { type Heading, HEADING_NAMES, HEADINGS, KINDS_UNDER, shownUnder } from "./headings";

interface AgeGroup {
  title: string;
  ages: readonly Age[];
}

const ALL_AGES = [...OWED, "due-back"] as const;
const AGE_GROUPS = new Map<string | undefined, AgeGroup>([
  [undefined, { title: "Balances", ages: ALL_AGES }],
  ["owed", { title: "Owed", ages: OWED }],
  ["overdue", { title: "Overdue", ages: OVERDUE }],
  ...ALL_AGES.map((age): [Age, AgeGroup] => [age, { title: AGE_NAMES[age], ages: [age] }]),
]);

async function collect<Row>(
  period: ReportPeriod,
  rowsOf: (order: MovedOrder) => Row[],
): Promise<Row[]> {
  const pieces: Row[][] = [];
  for await (const orders of ordersOf(period)) pieces.push(orders.flatMap(rowsOf));
  return pieces.flat();
}

function byOrder(a: { orderId: string }, b: { orderId: string }): number {
  return Number(a.orderId > b.orderId) - Number(a.orderId < b.orderId);
}

function balanceRows(date: string, { title, ages }: AgeGroup, client?: string): ReportTable {
  const day = periodOf({ from: date, to: date });
  const isWanted = ({ age, clientId }: Balance): boolean =>
    ages.includes(age) && clientId === (client ?? clientId);
  return reportTable<Balance, Balance & Documented>({
    name: "balances",
    title: `${title} at the end of ${formatDate(date)}`,
    async *find() {
      const balances = await collect(day, (order) => balanceAfter(day, order).filter(isWanted));
      yield balances.sort((a, b) => b.daysLate - a.daysLate || byOrder(a, b));
    },
    complete: withDocuments,
    columns: [
      DOCUMENT,
      CLIENT,
      { header: "Issued on", unit: "date", value: ({ issuedOn }) => issuedOn },
      { header: "Due on", unit: "date", value: ({ dueOn }) => dueOn },
      { header: "Days overdue", unit: "count", value: ({ daysLate }) => daysLate },
      { header: "Age", unit: "text", value: ({ age }) => AGE_NAMES[age], only: "csv" },
      amounts("Outstanding", ({ cents }: Balance) => cents),
      ORDER_ID,
    ],
  });
}

function movementRows({ period, filter }: ReportQuery, heading: Heading): ReportTable | null {
  const kinds = KINDS_UNDER[heading].filter((kind) => kind === (filter.kind ?? kind));
  const [kind] = kinds;
  if (!kind) return null;
  const wanted = (movements: Movement[], span: ReportPeriod): Movement[] =>
    movements.filter(
      (movement) =>
        movement.cents !== 0 &&
        kinds.includes(movement.kind) &&
        isWithin(span, movement) &&
        movement.clientId === (filter.client ?? movement.clientId),
    );

  return reportTable<Movement, Movement & Documented>({
    name: heading,
    title: filter.kind ? KIND_NAMES[kind] : HEADING_NAMES[heading],
    async *find() {
      if (heading === "moved") {
        // A merge can be all that happens to an order in a month.
        const moves = await collect(period, ({ movements }) => wanted(movements, period));
        yield moves.sort((a, b) => oldestFirst(a, b) || byOrder(a, b));
        return;
      }
      yield* monthByMonth(period, async (month) =>
        wanted((await ordersMovedIn(month)).flatMap(movementsOf), month).sort(oldestFirst),
      );
    },
    complete: withDocuments,
    columns: [
      ...[DATE, TYPE, CLIENT, DOCUMENT],
      amounts("Amount", ({ cents }: Movement) => shownUnder(heading, cents)),
      ORDER_ID,
    ],
  });
}

/** `opening` and `closing` take an `age`, a heading takes a `kind`, and all take a `client`. */
export function receivableRows(query: ReportQuery): ReportTable | null {
  const { period, filter } = query;
  const heading = HEADINGS.find((name) => name === filter.rows);
  if (heading) return movementRows(query, heading);
  const ages = AGE_GROUPS.get(filter.age);
  if (!ages) return null;
  if (filter.rows === "opening") return balanceRows(addDays(period.from, -1), ages, filter.client);
  return filter.rows === "closing" ? balanceRows(period.to, ages, filter.client) : null;
}
