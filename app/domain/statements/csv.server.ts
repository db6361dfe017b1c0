import { DateTime } from "luxon";
import { type CsvCell, csvChunks } from "~/platform/csv.server";
import { serviceName } from "../catalog/store.server";
import { namesPeople, statementBatches, type StatementQuery } from "./lines.server";
import { accountName, type StatementLine } from "./statement";

function cells(line: StatementLine, zone: string): CsvCell[] {
  return [
    DateTime.fromISO(line.at, { zone }).toFormat("yyyy-MM-dd HH:mm", { locale: "en-US" }),
    accountName(line, serviceName),
    line.lotLabel,
    line.activity,
    line.detail,
    line.workNote,
    line.minutes,
    line.balance,
    line.work?.date ?? null,
    line.work?.by ?? null,
  ];
}

async function* rows(query: StatementQuery, withPeople: boolean): AsyncGenerator<CsvCell[][]> {
  for await (const lines of statementBatches(query)) {
    yield lines.map((line) => [
      ...cells(line, query.period.timeZone),
      ...(withPeople ? [line.person] : []),
    ]);
  }
}

export async function* statementCsv(query: StatementQuery): AsyncGenerator<string> {
  const withPeople = await namesPeople(query);
  const header = [
    `Date (${query.period.timeZone})`,
    "Service",
    "Package",
    "Activity",
    "Detail",
    "Work note",
    "Minutes",
    "Balance (minutes)",
    "Work date",
    "Done by",
    ...(withPeople ? ["For"] : []),
  ];
  yield* csvChunks(header, rows(query, withPeople));
}
