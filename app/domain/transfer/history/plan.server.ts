import { setImmediate as nextTurn } from "node:timers/promises";
import { db } from "~/platform/db/client.server";
import { batchesOf, groupsOf } from "../../basics/batches";
import { MINUTES_IN_DAY } from "../../basics/days";
import { formatDate, formatHours } from "../../basics/format";
import { sum } from "../../basics/numbers";
import { idsOf } from "../../catalog/services";
import { businessDate, isClosed } from "../../settings/books.server";
import { readSettings } from "../../settings/store.server";
import { WORK } from "../../work/accounted.server";
import { type Day, readDay } from "./days";
import type { MatchedHistory } from "./drafts.server";
import { clientLabel, NOT_ON_STAFF, personLabel, serviceFor, taskLabel } from "./matches";
import type { FileEntry, RowProblem } from "./read.server";

interface DatedEntry {
  id: string;
  date: string;
  entry: FileEntry;
}

export interface NewEntry extends DatedEntry {
  clientId: string;
  staffId: string | null;
  service: string;
}

/** What importing a file would do now. Each of its rows is in one of these. */
export interface HistoryPlan {
  /** Oldest first. */
  added: NewEntry[];
  alreadyHere: number;
  /** The number of rows by the person, client or task that has no match. */
  unmatched: Map<string, number>;
  problems: RowProblem[];
}

const ROWS_A_TURN = 1000;

/**
 * An entry's id comes from what its row says, so a second import finds it. Identical rows are
 * numbered. It begins with the day of the work, as other ids do with the time of their making.
 */
function entryId(date: string, fingerprint: string, repeat: number): string {
  const time = Date.parse(date).toString(16).padStart(12, "0");
  const digits = `${time}8${fingerprint.slice(0, 15)}${repeat.toString(16).padStart(4, "0")}`;
  return digits.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** Gives the rows, in turn, their day and id. One without a day becomes a problem. */
function dating(file: MatchedHistory, plan: HistoryPlan): (entry: FileEntry) => DatedEntry | [] {
  const days = new Map<string, Day>();
  const repeats = new Map<string, number>();
  return (entry) => {
    const day = days.get(entry.dateText) ?? readDay(entry.dateText, file.matches.dateOrder);
    days.set(entry.dateText, day);
    if ("problem" in day) {
      plan.problems.push({ row: entry.row, problem: day.problem });
      return [];
    }
    const key = day.date + entry.fingerprint;
    const repeat = repeats.get(key) ?? 0;
    repeats.set(key, repeat + 1);
    return { id: entryId(day.date, entry.fingerprint, repeat), date: day.date, entry };
  };
}

async function presentAmong(ids: string[]): Promise<Set<string>> {
  const present = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM ConsultingSession WHERE id IN (SELECT value FROM json_each(${JSON.stringify(ids)}))`;
  return new Set(idsOf(present));
}

function matched({ matches }: MatchedHistory, dated: DatedEntry): NewEntry | { lacks: string } {
  const { person, client, task } = dated.entry;
  const [staffId, clientId] = [matches.people.get(person), matches.clients.get(client)];
  const service = serviceFor(task, matches);
  if (!staffId) return { lacks: personLabel(person) };
  if (!clientId) return { lacks: clientLabel(client) };
  if (!service) return { lacks: taskLabel(task) };
  return { ...dated, clientId, service, staffId: staffId === NOT_ON_STAFF ? null : staffId };
}

/** Says why the site, as it is now, cannot take an entry. */
async function objector({ matches }: MatchedHistory): Promise<(entry: NewEntry) => string | null> {
  const today = businessDate();
  const books = await readSettings(db, "books");
  const clients = await db.client.findMany({
    where: { id: { in: [...matches.clients.values()] }, closedAt: null },
    select: { id: true },
  });
  const staff = await db.user.findMany({
    where: { id: { in: [...matches.people.values()] } },
    select: { id: true },
  });
  const [clientIds, staffIds] = [new Set(idsOf(clients)), new Set(idsOf(staff))];
  return ({ date, clientId, staffId }) => {
    if (date > today) return `${formatDate(date)} is in the future`;
    if (isClosed(date, books)) return `The books are closed for ${formatDate(date)}`;
    if (!clientIds.has(clientId)) return "Its client has been merged or closed. Change the match";
    return staffId && !staffIds.has(staffId)
      ? "Its person has been deleted. Change the match"
      : null;
  };
}

async function minutesByDay(staffId: string, dates: string[]): Promise<Map<string | null, number>> {
  const sorted = dates.toSorted();
  const days = await db.consultingSession.groupBy({
    by: "workedOn",
    where: { ...WORK, isTest: false, staffId, workedOn: { gte: sorted[0], lte: sorted.at(-1) } },
    _sum: { usedMinutes: true },
  });
  return new Map(days.map(({ workedOn, _sum }) => [workedOn, _sum.usedMinutes ?? 0]));
}

/** Nothing tells which entry of an overfull day is wrong, so all its new ones are problems. */
async function addWithinDays(plan: HistoryPlan, candidates: NewEntry[]): Promise<void> {
  const byWorker = groupsOf(candidates, ({ staffId, entry }) => staffId ?? entry.person);
  for (const [worker, entries] of byWorker) {
    const days = groupsOf(entries, ({ date }) => date);
    const logged = typeof worker === "string" ? await minutesByDay(worker, [...days.keys()]) : null;
    for (const [date, ofDay] of days) {
      const earlier = logged?.get(date) ?? 0;
      const total = earlier + sum(ofDay.map(({ entry }) => entry.minutes));
      const withEarlier = earlier > 0 ? `, with ${formatHours(earlier)} already here` : "";
      const day = total > MINUTES_IN_DAY && `${formatHours(total)} on ${formatDate(date)}`;
      for (const candidate of ofDay) {
        const { row, person } = candidate.entry;
        if (!day) plan.added.push(candidate);
        else {
          const problem = `${personLabel(person)} would have more than 24 hours: ${day}${withEarlier}`;
          plan.problems.push({ row, problem });
        }
      }
    }
    await nextTurn();
  }
}

/** Reads in many short steps, so that other requests are answered in between. */
export async function planHistory(file: MatchedHistory): Promise<HistoryPlan> {
  const plan: HistoryPlan = {
    added: [],
    alreadyHere: 0,
    unmatched: new Map(),
    problems: [...file.unreadableRows],
  };
  const dated = dating(file, plan);
  const objectionTo = await objector(file);
  const candidates: NewEntry[] = [];

  for (const batch of batchesOf(file.entries, ROWS_A_TURN)) {
    const entries = batch.flatMap(dated);
    const present = await presentAmong(idsOf(entries));
    plan.alreadyHere += present.size;
    for (const entry of entries.filter(({ id }) => !present.has(id))) {
      const match = matched(file, entry);
      if ("lacks" in match) {
        plan.unmatched.set(match.lacks, (plan.unmatched.get(match.lacks) ?? 0) + 1);
        continue;
      }
      const problem = objectionTo(match);
      if (problem) plan.problems.push({ row: entry.entry.row, problem });
      else candidates.push(match);
    }
    await nextTurn();
  }

  await addWithinDays(plan, candidates);
  plan.added.sort((a, b) => Number(a.date > b.date) - Number(a.date < b.date));
  plan.problems.sort((a, b) => a.row - b.row);
  return plan;
}
