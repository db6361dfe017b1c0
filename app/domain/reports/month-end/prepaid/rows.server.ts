/** The rows behind the prepaid report's figures. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { db, type HoursMovement, type MovementKind, Prisma } from "~/platform/db/client.server";
import { addDays } from "../../../basics/days";
import { formatDate } from "../../../basics/format";
import { adminOrderPath } from "../../../orders/paths";
import { withClientNames } from "../client-names.server";
import type { ReportQuery } from "../definition.server";
import { lotHistoryPath, workDayPath } from "../links";
import { monthByMonth } from "../period.server";
import { type ReportColumn, type ReportTable, reportTable } from "../table.server";
import { type Amount, asShown } from "./balances.server";

type LotAmount = Amount & { lotId: string; clientId: string };

interface Described {
  clientName: string;
  label: string;
  orderId: string | null;
}

async function withLots<Row extends LotAmount>(rows: Row[]): Promise<(Row & Described)[]> {
  const lots = await db.lot.findMany({
    where: { id: { in: rows.map(({ lotId }) => lotId) } },
    select: { id: true, label: true, orderId: true },
  });
  const byId = new Map(lots.map(({ id, ...lot }) => [id, lot]));
  return withClientNames(
    rows.map((row) => ({ label: "", orderId: null, ...row, ...byId.get(row.lotId) })),
  );
}

const CLIENT_AND_LOT: ReportColumn<Amount, LotAmount & Described>[] = [
  { header: "Client", unit: "text", value: (row) => row.clientName },
  {
    header: "Hours",
    unit: "text",
    value: (row) => row.label,
    link: (row) => lotHistoryPath(row.lotId),
  },
];

const AMOUNTS: ReportColumn<Amount, LotAmount & Described>[] = [
  { header: "Time", unit: "minutes", value: (row) => row.minutes, adds: (row) => row.minutes },
  { header: "Value", unit: "cents", value: (row) => row.cents, adds: (row) => row.cents },
  { header: "Hours ID", unit: "text", value: (row) => row.lotId, only: "csv" },
];

type Moved = LotAmount & Pick<HoursMovement, "countsOn" | "entryId" | "sessionId">;

async function withCauses(
  rows: Moved[],
): Promise<(Moved & Described & { reason: string; path?: string })[]> {
  const entries = await db.ledgerEntry.findMany({
    where: { id: { in: rows.flatMap(({ entryId }) => entryId ?? []) } },
    select: { id: true, reason: true },
  });
  const sessions = await db.consultingSession.findMany({
    where: { id: { in: rows.flatMap(({ sessionId }) => sessionId ?? []) } },
    select: { id: true, workedOn: true, staffId: true },
  });
  return (await withLots(rows)).map((row) => {
    const work = sessions.find(({ id }) => id === row.sessionId);
    const orderPath = row.orderId ? adminOrderPath(row.orderId) : undefined;
    return {
      ...row,
      reason: entries.find(({ id }) => id === row.entryId)?.reason ?? "Change of value",
      path: work?.workedOn ? workDayPath(work.workedOn, work.staffId) : orderPath,
    };
  });
}

export function movementRows(
  { period, filter }: ReportQuery,
  kind: MovementKind,
  title: string,
): ReportTable {
  return reportTable({
    name: kind,
    title,
    find: () =>
      monthByMonth(period, async ({ from, to }) => {
        const movements = await db.hoursMovement.findMany({
          where: { countsOn: { gte: from, lte: to }, kind, clientId: filter.client },
          orderBy: [{ countsOn: "asc" }, { id: "asc" }],
        });
        return movements.map((row): Moved => ({
          ...row,
          minutes: asShown(kind, row.minutes),
          cents: asShown(kind, row.cents),
        }));
      }),
    complete: withCauses,
    columns: [
      { header: "Date", unit: "date", value: (row) => row.countsOn },
      ...CLIENT_AND_LOT,
      {
        header: "What happened",
        unit: "text",
        value: (row) => row.reason,
        link: (row) => row.path,
      },
      ...AMOUNTS,
    ],
  });
}

const LOTS_READ_AT_ONCE = 2000;

/** What each lot held as a day began, oldest first. A merged client's lots are under its survivor. */
async function* lotsHeld(date: string, clientId: string | undefined): AsyncGenerator<LotAmount[]> {
  const owners = clientId
    ? Prisma.sql`"clientId" IN (${clientId}, (SELECT "mergedIntoId" FROM "Client" WHERE "id" = ${clientId}))`
    : Prisma.sql`TRUE`;
  for (let after = ""; ; await nextTurn()) {
    const lots = Prisma.sql`
      SELECT "id" FROM "Lot" WHERE "id" > ${after} AND ${owners} ORDER BY "id" LIMIT ${LOTS_READ_AT_ONCE}`;
    const [{ last }] = await db.$queryRaw<
      [{ last: string | null }]
    >`SELECT max("id") AS last FROM (${lots})`;
    if (!last) return;
    const held = await db.$queryRaw<LotAmount[]>`
      SELECT "lotId", "clientId", total("minutes") AS "minutes", total("cents") AS "cents"
      FROM "HoursMovement" WHERE "lotId" IN (${lots}) AND +"countsOn" < ${date}
      GROUP BY 1, 2 HAVING total("minutes") <> 0 OR total("cents") <> 0 ORDER BY 1, 2`;
    yield held.filter((lot) => !clientId || lot.clientId === clientId);
    after = last;
  }
}

export function balanceRows(
  { period, filter }: ReportQuery,
  end: "opening" | "closing",
): ReportTable {
  const isOpening = end === "opening";
  return reportTable({
    name: end,
    title: `Held at the ${isOpening ? `start of ${formatDate(period.from)}` : `end of ${formatDate(period.to)}`}`,
    find: () => lotsHeld(isOpening ? period.from : addDays(period.to, 1), filter.client),
    complete: withLots,
    columns: [...CLIENT_AND_LOT, ...AMOUNTS],
  });
}
