/** The pieces of work behind the time report's figures. */
import { db, type Prisma, type WorkOutcome } from "~/platform/db/client.server";
import { formatDate } from "../../../basics/format";
import type { ReportQuery } from "../definition.server";
import { workDayPath } from "../links";
import { monthByMonth } from "../period.server";
import { type ReportColumn, type ReportTable, reportTable } from "../table.server";
import { chargedMinutes, type Measures, workedMinutes } from "./measures";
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

const SOME = { not: 0 };

/** By the value of `rows`. */
const LISTS = new Map<string, { title: string; where: Prisma.WorkOutcomeWhereInput }>([
  ["work", { title: "Work", where: {} }],
  [
    "charged",
    {
      title: "Charged Work",
      where: { OR: [{ covered: SOME }, { invoiced: SOME }, { earnedCents: SOME }] },
    },
  ],
  ["unbilled", { title: "Unbilled Work", where: { unbilled: SOME } }],
  ["not-charged", { title: "Work Not Charged", where: { notCharged: SOME } }],
  ["imported", { title: "Imported History", where: { imported: SOME } }],
  ["changes", { title: "Changes to Work of Closed Periods", where: {} }],
]);

function amount(
  header: string,
  unit: "minutes" | "cents",
  value: (row: Measures) => number,
  only?: "page" | "csv",
): ReportColumn<Measures> {
  return { header, unit, value, adds: value, only };
}

export const AMOUNTS = {
  worked: amount("Worked", "minutes", workedMinutes),
  charged: amount("Charged", "minutes", chargedMinutes),
  covered: amount("Covered", "minutes", (row) => row.covered, "csv"),
  invoiced: amount("Invoiced", "minutes", (row) => row.invoiced, "csv"),
  unbilled: amount("Unbilled", "minutes", (row) => row.unbilled),
  notCharged: amount("Not charged", "minutes", (row) => row.notCharged, "csv"),
  imported: amount("Imported", "minutes", (row) => row.imported, "csv"),
  earned: amount("Earned", "cents", (row) => row.earnedCents),
};

export function nameColumn(
  dimension: Dimension,
  only?: "csv",
): ReportColumn<Subject, Named<Subject>> {
  return {
    header: DIMENSIONS[dimension].label,
    unit: "text",
    value: ({ names }) => names[dimension],
    only,
  };
}

function describe({ workedOn, countsOn }: WorkOutcome): string {
  return `${countsOn === workedOn ? "" : `${formatDate(countsOn)}: change to `}${formatDate(workedOn)}`;
}

export async function workRows({ period, filter }: ReportQuery): Promise<ReportTable | null> {
  const { rows: name = "" } = filter;
  const list = LISTS.get(name);
  if (!list) return null;
  const where: Prisma.WorkOutcomeWhereInput = {
    ...list.where,
    staffId: filter.consultant === NONE ? null : filter.consultant,
    clientId: filter.client,
    projectId: filter.project === NONE ? null : filter.project,
    service: filter.service,
    workedOn: name === "changes" ? { lt: db.workOutcome.fields.countsOn } : undefined,
  };
  const unused = await unusedDimensions();

  return reportTable({
    name,
    title: list.title,
    find: () =>
      monthByMonth(period, ({ from, to }) =>
        db.workOutcome.findMany({
          where: { ...where, countsOn: { gte: from, lte: to } },
          orderBy: [{ countsOn: "asc" }, { sessionId: "asc" }, { id: "asc" }],
        }),
      ),
    complete: withNames<WorkOutcome>,
    columns: [
      {
        header: "Date",
        unit: "text",
        value: describe,
        link: (row) => workDayPath(row.workedOn, row.staffId),
        only: "page",
      },
      { header: "Date", unit: "date", value: (row) => row.countsOn, only: "csv" },
      { header: "Work date", unit: "date", value: (row) => row.workedOn, only: "csv" },
      ...ALL_DIMENSIONS.map((each) => nameColumn(each, unused.includes(each) ? "csv" : undefined)),
      ...Object.values(AMOUNTS),
      { header: "Work ID", unit: "text", value: (row) => row.sessionId, only: "csv" },
    ],
  });
}
