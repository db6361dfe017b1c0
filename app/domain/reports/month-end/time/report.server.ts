import { db, Prisma } from "~/platform/db/client.server";
import { groupsOf } from "../../../basics/batches";
import { formatHours } from "../../../basics/format";
import { chartOver } from "../chart.server";
import type { Report } from "../definition.server";
import { fromEachMonth, type ReportPeriod } from "../period.server";
import type { Chart, Figure, Filter } from "../report";
import { type ReportColumn, type ReportTable, reportTable } from "../table.server";
import {
  centsAnHour,
  chargedMinutes,
  MEASURES,
  type Measures,
  percentCharged,
  sumMeasures,
  workedMinutes,
} from "./measures";
import {
  ALL_DIMENSIONS,
  type Dimension,
  DIMENSIONS,
  type Named,
  NONE,
  type Subject,
  unusedDimensions,
  withNames,
} from "./names.server";
import { recordOutcomes } from "./outcomes.server";
import { AMOUNTS, nameColumn, workRows } from "./rows.server";

type Group = Subject & Measures;

/** `isChange` is 1 for what has happened to work of a closed period, and else 0. */
type Day = Measures & { countsOn: string; isChange: number };

const SUMS = Prisma.raw(MEASURES.map((name) => `total("${name}") AS "${name}"`).join());

function sumsBy<Row>(
  period: ReportPeriod,
  columns: Prisma.Sql,
  groupBy: Prisma.Sql,
): Promise<Row[]> {
  return fromEachMonth(
    period,
    ({ from, to }) => db.$queryRaw<Row[]>`
    SELECT ${columns}, ${SUMS} FROM "WorkOutcome"
    WHERE "countsOn" BETWEEN ${from} AND ${to} GROUP BY ${groupBy}`,
  );
}

async function daysOf(period: ReportPeriod): Promise<Day[]> {
  await recordOutcomes();
  return sumsBy(
    period,
    Prisma.sql`"countsOn", 1.0 * ("countsOn" <> "workedOn") AS "isChange"`,
    Prisma.sql`1, 2`,
  );
}

function groupsIn(period: ReportPeriod): Promise<Group[]> {
  const columns = Prisma.sql`"staffId", "clientId", "projectId", "service", max("projectName") AS "projectName"`;
  return sumsBy(period, columns, Prisma.sql`1, 2, 3, 4`);
}

function filterOf(group: Subject, dimensions: Dimension[]): Filter {
  return Object.fromEntries(
    dimensions.map((name) => [name, group[DIMENSIONS[name].field] ?? NONE]),
  );
}

/** The most hours first. */
function regroup(groups: Group[], dimensions: Dimension[]): Group[] {
  const keyOf = (group: Group): string =>
    dimensions.map((name) => group[DIMENSIONS[name].field]).join();
  return [...groupsOf(groups, keyOf).values()]
    .flatMap((rows) => rows.slice(0, 1).map((first) => ({ ...first, ...sumMeasures(rows) })))
    .sort((a, b) => workedMinutes(b) - workedMinutes(a) || (keyOf(a) < keyOf(b) ? -1 : 1));
}

function tableOf(
  name: string,
  title: string,
  groups: Group[],
  dimensions: Dimension[],
): ReportTable {
  const total = sumMeasures(groups);
  const linked = (column: ReportColumn<Measures>, rows: string): ReportColumn<Group> => ({
    ...column,
    link: (group) => (column.value(group) ? { rows, ...filterOf(group, dimensions) } : undefined),
    totalLink: { rows },
  });
  return reportTable<Group, Named<Group>>({
    name,
    title,
    find: () => [regroup(groups, dimensions)],
    complete: withNames,
    columns: [
      ...dimensions.map((dimension) => nameColumn(dimension)),
      linked(AMOUNTS.worked, "work"),
      linked(AMOUNTS.charged, "charged"),
      AMOUNTS.covered,
      AMOUNTS.invoiced,
      linked(AMOUNTS.unbilled, "unbilled"),
      AMOUNTS.notCharged,
      linked({ ...AMOUNTS.imported, only: total.imported > 0 ? undefined : "csv" }, "imported"),
      {
        header: "Share charged",
        unit: "percent",
        value: percentCharged,
        total: percentCharged(total),
      },
      linked(AMOUNTS.earned, "charged"),
      { header: "Earned an hour", unit: "cents", value: centsAnHour, total: centsAnHour(total) },
    ],
  });
}

function mainFigures(total: Measures): Figure[] {
  const imported =
    total.imported > 0 ? `${formatHours(total.imported)} of it is imported history` : undefined;
  const without = imported && "Without imported history";
  return [
    {
      label: "Worked",
      unit: "minutes",
      value: workedMinutes(total),
      note: imported,
      link: { rows: "work" },
    },
    {
      label: "Share charged",
      unit: "percent",
      value: percentCharged(total),
      note: without,
      link: { rows: "charged" },
    },
    {
      label: "Earned an hour",
      unit: "cents",
      value: centsAnHour(total),
      note: without,
      link: { rows: "work" },
    },
  ];
}

function figuresOf(days: Day[]): Figure[] {
  const total = sumMeasures(days);
  const figures: Figure[] = [
    ...mainFigures(total),
    {
      label: "Earned",
      unit: "cents",
      value: total.earnedCents,
      note: "Net of tax and credits",
      link: { rows: "charged" },
    },
    {
      label: "Unbilled",
      unit: "minutes",
      value: total.unbilled,
      note: "Includes work on drafts",
      link: { rows: "unbilled" },
    },
    {
      label: "Not charged",
      unit: "minutes",
      value: total.notCharged,
      link: { rows: "not-charged" },
    },
  ];
  const changes = days.filter(({ isChange }) => isChange);
  if (changes.length === 0) return figures;
  const late = {
    label: "Earned by closed work",
    note: "Counted here, since its own period was closed at the time",
  };
  return [
    ...figures,
    { ...late, unit: "cents", value: sumMeasures(changes).earnedCents, link: { rows: "changes" } },
  ];
}

const SERIES: Record<string, (day: Measures) => number> = {
  Charged: chargedMinutes,
  Unbilled: (day) => day.unbilled,
  "Not charged": (day) => day.notCharged,
  Imported: (day) => day.imported,
};

function chartOf(period: ReportPeriod, days: Day[]): Chart {
  const points = days.flatMap((day) =>
    Object.entries(SERIES).map(([series, valueOf]) => ({
      date: day.countsOn,
      series,
      value: valueOf(day),
    })),
  );
  return chartOver(
    period,
    { title: "Hours Worked", unit: "minutes", series: Object.keys(SERIES) },
    points,
  );
}

export const time: Report = {
  title: "Time",
  description: "The hours worked, the share of them that was charged, and what an hour earned.",

  async headline({ period }) {
    return mainFigures(sumMeasures(await daysOf(period)));
  },

  async summary({ period }) {
    const days = await daysOf(period);
    const groups = await groupsIn(period);
    const by = (dimension: Dimension, ...within: Dimension[]): ReportTable =>
      tableOf(`by-${dimension}`, `By ${DIMENSIONS[dimension].label}`, groups, [
        dimension,
        ...within,
      ]);
    const projects = groups.some(({ projectId }) => projectId) ? [by("project", "client")] : [];
    const isAlone = (await unusedDimensions()).includes("consultant");
    const consultants: ReportTable = { ...by("consultant"), only: isAlone ? "csv" : undefined };
    const others = groups.length > 0 ? [...projects, by("service")] : [];
    return {
      figures: figuresOf(days),
      chart: chartOf(period, days),
      tables: [consultants, by("client"), ...others],
      file: tableOf("all", "All Work", groups, ALL_DIMENSIONS),
    };
  },

  async rows(query) {
    await recordOutcomes();
    return workRows(query);
  },
};
