import { now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import type { Principal } from "../../access/principal";
import { CLIENT_COLUMNS, labelClient } from "../../accounts/client-label";
import { weekStartOf } from "../../basics/days";
import { sum } from "../../basics/numbers";
import { ANY_SERVICE, nameAmong } from "../../catalog/services";
import { serviceName } from "../../catalog/store.server";
import { availableMinutes } from "../../ledger/lot";
import { isClosed } from "../../settings/books.server";
import { isGlobalTestMode } from "../../settings/store.server";
import { accountFor, WORK } from "../../work/accounted.server";
import { daysFrom, type RowKey, rowName, WHOLE_TEAM } from "../../work/grid";
import { rowsOfWeek, weekSpan } from "../../work/grid.server";
import { latestWorkDate, mayChangeWorkOf } from "../../work/rules.server";
import type { Timesheet } from "./timesheet.server";

export interface GridCell {
  date: string;
  minutes: number;
  /** Several entries share a cell only to be summed: they are changed in the day's list. */
  entries: number;
  isEditable: boolean;
}

export interface GridRow extends RowKey {
  clientName: string;
  project: string | null;
  /** What the client's hours can still cover of this service. */
  availableMinutes: number;
  cells: GridCell[];
}

export interface StaffWeek {
  id: string;
  name: string;
  days: { date: string; minutes: number }[];
}

async function availableFor(rows: RowKey[]): Promise<(row: RowKey) => number> {
  const lots = await db.lot.findMany({
    where: {
      clientId: { in: rows.map(({ clientId }) => clientId) },
      isTest: isGlobalTestMode(),
      voidedAt: null,
      usedMinutes: { lt: db.lot.fields.totalMinutes },
    },
  });
  return ({ clientId, service }) => {
    const serving = lots.filter(
      (lot) => lot.clientId === clientId && [service, ANY_SERVICE].includes(lot.service),
    );
    return sum(serving.map((lot) => availableMinutes(lot, now())));
  };
}

export async function gridOf(actor: Principal, staffId: string, date: string): Promise<GridRow[]> {
  const rows = await rowsOfWeek(db, staffId, date);
  const work = await db.consultingSession.findMany({
    where: { ...WORK, staffId, workedOn: weekSpan(date) },
    omit: { note: true },
  });
  const accounts = await accountFor(db, work);
  const clients = await db.client.findMany({
    where: { id: { in: rows.map((row) => row.clientId) } },
    ...CLIENT_COLUMNS,
  });
  const projects = await db.project.findMany({
    where: { id: { in: rows.flatMap((row) => row.projectId ?? []) } },
  });
  const available = await availableFor(rows);
  const latest = latestWorkDate(await db.user.findUnique({ where: { id: staffId } }));

  function cellOf(row: RowKey, day: string): GridCell {
    const entries = work.filter(
      (entry) => entry.workedOn === day && rowName(entry) === rowName(row),
    );
    const isOpen = mayChangeWorkOf(actor, staffId) && day <= latest && !isClosed(day);
    const isInvoiced = entries.some(({ id }) => accounts.get(id)?.invoiced);
    return {
      date: day,
      minutes: sum(entries.map(({ usedMinutes }) => usedMinutes ?? 0)),
      entries: entries.length,
      isEditable: isOpen && entries.length <= 1 && !isInvoiced,
    };
  }

  const labels = clients.map(labelClient);
  const days = daysFrom(weekStartOf(date));
  const sortKey = (row: GridRow): string =>
    [row.clientName, row.project, serviceName(row.service)].join("\n");
  return rows
    .map((row) => ({
      ...row,
      clientName: nameAmong(labels, row.clientId),
      project: row.projectId && nameAmong(projects, row.projectId),
      availableMinutes: available(row),
      cells: days.map((day) => cellOf(row, day)),
    }))
    .sort((a, b) => sortKey(a).localeCompare(sortKey(b), "en"));
}

/** Each person's days, for the whole team's week. */
export async function teamWeek({ date, days, staffOptions }: Timesheet): Promise<StaffWeek[]> {
  const sums = await db.consultingSession.groupBy({
    by: ["staffId", "workedOn"],
    where: { ...WORK, workedOn: weekSpan(date) },
    _sum: { usedMinutes: true },
  });
  // Work that is nobody's shows in the whole team's list.
  const people = staffOptions.filter(
    ({ value }) => value !== WHOLE_TEAM || sums.some(({ staffId }) => !staffId),
  );
  return people.map(({ value: id, label }) => ({
    id,
    name: id === WHOLE_TEAM ? "Nobody named" : label,
    days: days.map((day) => ({
      date: day.date,
      minutes:
        sums.find(
          ({ staffId, workedOn }) => (staffId ?? WHOLE_TEAM) === id && workedOn === day.date,
        )?._sum.usedMinutes ?? 0,
    })),
  }));
}
