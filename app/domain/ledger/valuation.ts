/** What a lot's minutes are worth as they come and go, and on which day that counts. */
import type { HoursMovement, LedgerEntry, Lot, MovementKind } from "~/platform/db/client.server";
import { addDays } from "../basics/days";
import { apportion, prorate, sum } from "../basics/numbers";
import { HOURS_REMOVED } from "./lot";

export type Movement = Omit<HoursMovement, "id">;

export type ValuedEntry = Omit<
  LedgerEntry,
  "reservedDelta" | "pairId" | "actorId" | "actorLabel"
> & {
  session: { workedOn: string | null } | null;
};

/** What one transaction did to a lot. */
export interface Step {
  /** As it stands afterwards. */
  lot: Pick<Lot, "id" | "clientId" | "source" | "priceCents" | "expiresAt">;
  entries: ValuedEntry[];
  /** The last day of the minutes that a rollover cap took most recently. */
  cappedOn?: string;
  /** Why its price changed, if it did. */
  repricedAs?: MovementKind;
  /** Its payment was undone, so minutes have left although its price stands. */
  isWithheld: boolean;
  /** The first open day, if a clock that is behind puts today in closed books. */
  today: string;
  closedThrough: string | null;
  dayOf: (instant: Date) => string;
}

interface Amount {
  minutes: number;
  cents: number;
}

function totalOf(rows: Amount[]): Amount {
  return { minutes: sum(rows.map((row) => row.minutes)), cents: sum(rows.map((row) => row.cents)) };
}

function isSpending({ kind }: Pick<Movement, "kind">): boolean {
  return kind === "used" || kind === "expired";
}

/** The lot as a whole: what is left, used and expired. */
function wholeOf(rows: Movement[]): Amount {
  return totalOf(rows.filter((row) => !isSpending(row)));
}

/** The share that takes the last minute takes the last cent. */
function worthOf(minutes: number, amount: Amount): number {
  return prorate(amount.cents, minutes, amount.minutes);
}

type Account = Pick<Movement, "kind" | "sessionId">;

function rowsOf(rows: Movement[], { kind, sessionId }: Account): Movement[] {
  return rows.filter((row) => row.kind === kind && row.sessionId === sessionId);
}

function spentOn(rows: Movement[], account: Account): Amount {
  const { minutes, cents } = totalOf(rowsOf(rows, account));
  return { minutes: 0 - minutes, cents: 0 - cents };
}

/** Minutes leave at the average value of those left, and come back at the value that they took. */
function valueOfSpending(rows: Movement[], account: Account, minutes: number): number {
  if (minutes < 0) return 0 - worthOf(-minutes, totalOf(rows));
  const spent = spentOn(rows, account);
  return Math.max(0, worthOf(minutes, spent.minutes >= minutes ? spent : wholeOf(rows)));
}

function latestDay(rows: Movement[]): string {
  return rows.reduce((latest, { countsOn }) => (countsOn > latest ? countsOn : latest), "");
}

/**
 * A movement may be dated back past other spending, but past nothing else. So on no day is a lot
 * below zero, or worth something with no minutes.
 */
function allowedDay(rows: Movement[], wanted: string, { today, closedThrough }: Step): string {
  const barriers = rows.filter((row) => !(isSpending(row) && row.minutes < 0));
  const earliest = latestDay(barriers.filter(({ countsOn }) => countsOn <= today));
  const day = wanted > earliest ? wanted : earliest;
  return closedThrough !== null && day <= closedThrough ? today : day;
}

function dayOfUse(
  rows: Movement[],
  { sessionId, session, usedDelta }: ValuedEntry,
  { today }: Step,
): string {
  if (!session?.workedOn) return today;
  const day =
    usedDelta > 0 ? session.workedOn : latestDay(rowsOf(rows, { kind: "used", sessionId }));
  return day < today ? day : today;
}

/** Hours expire on their last day, however late the job runs, unless a booking held them past it. */
function dayOfExpiry(rows: Movement[], entry: ValuedEntry, step: Step): string {
  const { entries, lot, today } = step;
  const index = entries.indexOf(entry);
  if (entry.totalDelta > 0) {
    const expiredOn = latestDay(rowsOf(rows, { kind: "expired", sessionId: null }));
    // An expiry that lies ahead was a wrong clock's, and is undone on its own day.
    return entries[index + 1]?.kind === "use" || expiredOn > today ? expiredOn : today;
  }
  const { expiresAt } = lot;
  const previous = entries[index - 1];
  if (!expiresAt || expiresAt > entry.createdAt) return step.cappedOn ?? today;
  const wasBooked = previous?.kind === "release" && previous.createdAt >= expiresAt;
  return wasBooked ? today : step.dayOf(expiresAt);
}

function kindOfTotal({ kind, reason, totalDelta }: ValuedEntry): MovementKind {
  if (kind === "purchase") return "sold";
  if (kind === "refund") return "refunded";
  const isForfeited = kind === "expire" || (reason === HOURS_REMOVED && totalDelta < 0);
  return isForfeited ? "expired" : "granted";
}

function postEntryValue(rows: Movement[], entry: ValuedEntry, step: Step): void {
  const { id: entryId, lotId, clientId, totalDelta, usedDelta } = entry;
  function add(account: Account, amount: Amount, wanted: string): void {
    const countsOn = allowedDay(rows, wanted, step);
    rows.push({ lotId, clientId, entryId, ...account, ...amount, countsOn });
  }
  const spend = (account: Account, minutes: number, day: string): void =>
    add(account, { minutes, cents: valueOfSpending(rows, account, minutes) }, day);

  const account = { kind: kindOfTotal(entry), sessionId: null };
  if (account.kind === "expired") {
    spend(
      account,
      totalDelta,
      entry.kind === "expire" ? dayOfExpiry(rows, entry, step) : step.today,
    );
  } else if (totalDelta !== 0) {
    const isMove = entry.kind === "merge";
    const moved = isMove ? Math.sign(totalDelta) * worthOf(Math.abs(totalDelta), totalOf(rows)) : 0;
    const cents = rows.length === 0 ? step.lot.priceCents : moved;
    add(account, { minutes: totalDelta, cents }, step.today);
  }
  if (usedDelta !== 0) {
    spend({ kind: "used", sessionId: entry.sessionId }, -usedDelta, dayOfUse(rows, entry, step));
  }
}

/** What the lot as a whole is now worth. */
function priceAfter(rows: Movement[], before: Amount, { lot, isWithheld }: Step): number {
  const { minutes } = wholeOf(rows);
  if (minutes === 0) return 0;
  if (!isWithheld || before.minutes === 0) return lot.priceCents;
  return Math.min(lot.priceCents, worthOf(minutes, before));
}

function changeOfValue({ lot, today }: Step, account: Account, cents: number): Movement {
  const { id: lotId, clientId } = lot;
  return { lotId, clientId, entryId: null, ...account, minutes: 0, cents, countsOn: today };
}

/** Makes every minute of the lot worth the same again, whether it is left, used or expired. */
function evenOut(rows: Movement[], step: Step): Movement[] {
  const [whole, left] = [wholeOf(rows), totalOf(rows)];
  // A refund takes whole minutes, and the odd cents may as well stay with those left.
  const isNear = Math.abs(left.cents - worthOf(left.minutes, whole)) <= worthOf(1, whole);
  if (isNear && (left.minutes > 0 ? left.cents >= 0 : left.cents === 0)) return [];

  const spending = rows.filter(isSpending).map(({ kind, sessionId }) => ({ kind, sessionId }));
  const accounts = [
    ...new Map(spending.map((each) => [each.kind + each.sessionId, each])).values(),
  ];
  const spent = accounts.map((account) => ({ account, ...spentOn(rows, account) }));
  const shares = apportion(whole.cents, [...spent.map(({ minutes }) => minutes), left.minutes]);
  return spent
    .map(({ account, cents }, index) => changeOfValue(step, account, cents - (shares[index] ?? 0)))
    .filter(({ cents }) => cents !== 0);
}

/** A change of the business zone can turn today back, by two days at most. A lot's days go on. */
function todayOf(history: Movement[], { today }: Step): string {
  const ahead = history.filter(({ countsOn }) => countsOn > today && countsOn <= addDays(today, 2));
  return latestDay(ahead) || today;
}

/** The movements that follow from a step, given those that the lot has so far. */
export function movementsOf(history: Movement[], taken: Step): Movement[] {
  const step = { ...taken, today: todayOf(history, taken) };
  const rows = [...history];
  for (const entry of step.entries) postEntryValue(rows, entry, step);

  const before = wholeOf(history);
  const resized = rows.slice(history.length).filter((row) => !isSpending(row));
  const cents = priceAfter(rows, before, step) - wholeOf(rows).cents;
  if (cents !== 0) {
    const kind = step.repricedAs ?? resized.at(-1)?.kind ?? "sold";
    const beside = resized.findLast(
      (row) => row.kind === kind && row.clientId === step.lot.clientId,
    );
    if (beside) beside.cents += cents;
    else rows.push(changeOfValue(step, { kind, sessionId: null }, cents));
  }
  if (cents !== 0 || wholeOf(rows).minutes !== before.minutes) rows.push(...evenOut(rows, step));
  return rows.slice(history.length);
}
