/** The roll-forward of prepaid hours, from the journal of movements and its sums by month. */
import { db, MovementKind, Prisma } from "~/platform/db/client.server";
import { monthOf } from "../../../basics/days";
import { fromEachMonth, type ReportPeriod } from "../period.server";

export interface Amount {
  minutes: number;
  cents: number;
}

export const COLUMNS = ["opening", ...Object.values(MovementKind), "closing"] as const;

export type PrepaidColumn = (typeof COLUMNS)[number];

/** opening + sold + granted − used − expired − refunded = closing */
export type RollForward = Record<PrepaidColumn, Amount>;

/** A null client stands for all those that are not listed. */
export type ClientRoll = RollForward & { clientId: string | null };

/** The journal has what leaves as negative, and the report subtracts it. */
export function asShown(kind: MovementKind, change: number): number {
  return kind === "sold" || kind === "granted" ? change : 0 - change;
}

function add(amount: Amount, { minutes, cents }: Amount, sign = 1): void {
  amount.minutes += sign * minutes;
  amount.cents += sign * cents;
}

function isNothing({ minutes, cents }: Amount): boolean {
  return minutes === 0 && cents === 0;
}

function rollFrom({ minutes, cents }: Amount = { minutes: 0, cents: 0 }): RollForward {
  const none = (): Amount => ({ minutes: 0, cents: 0 });
  const moved = { sold: none(), granted: none(), used: none(), expired: none(), refunded: none() };
  return { opening: { minutes, cents }, ...moved, closing: { minutes, cents } };
}

export type Flow = Amount & { key: string; kind: MovementKind };

function rollOn(roll: RollForward, flow: Flow): void {
  add(roll[flow.kind], flow, asShown(flow.kind, 1));
  add(roll.closing, flow);
}

/** The period's movements of each kind, by client or by day. A key may come more than once. */
export function flowsBy(column: "clientId" | "countsOn", period: ReportPeriod): Promise<Flow[]> {
  return fromEachMonth(
    period,
    ({ from, to }) => db.$queryRaw<Flow[]>`
    SELECT ${Prisma.raw(`"${column}"`)} AS key, "kind", total("minutes") AS "minutes", total("cents") AS "cents"
    FROM "HoursMovement" WHERE "countsOn" BETWEEN ${from} AND ${to} GROUP BY 1, 2`,
  );
}

/** What clients held as a day began: those named, or else everyone. The empty id is their total. */
async function balancesBefore(date: string, clientIds?: string[]): Promise<Map<string, Amount>> {
  const month = monthOf(date);
  const chosen = clientIds
    ? Prisma.sql`"clientId" IN (SELECT value FROM json_each(${JSON.stringify(clientIds)}))`
    : Prisma.sql`"clientId" <> ''`;
  const rows = await db.$queryRaw<(Amount & { clientId: string })[]>`
    WITH days AS (
      SELECT "clientId", "minutes", "cents" FROM "HoursMovement"
      WHERE "countsOn" >= ${month} AND "countsOn" < ${date})
    SELECT "clientId", total("minutes") AS "minutes", total("cents") AS "cents"
    FROM (
      SELECT "clientId", total("minutes") AS "minutes", total("cents") AS "cents"
      FROM "HoursMonth" WHERE ${chosen} AND +"month" < ${month} GROUP BY 1
      UNION ALL SELECT * FROM days
      UNION ALL SELECT '', total("minutes"), total("cents") FROM days)
    WHERE ${chosen} GROUP BY 1`;
  return new Map(rows.filter((row) => !isNothing(row)).map((row) => [row.clientId, row]));
}

/** `flows` are the period's, by either key. */
export async function prepaidInTotal({ from }: ReportPeriod, flows: Flow[]): Promise<RollForward> {
  const roll = rollFrom((await balancesBefore(from, [""])).get(""));
  for (const flow of flows) rollOn(roll, flow);
  return roll;
}

function rollsOf(openings: Map<string, Amount>, flows: Flow[]): ClientRoll[] {
  const rolls = new Map([...openings].map(([clientId, amount]) => [clientId, rollFrom(amount)]));
  for (const flow of flows) {
    const roll = rolls.get(flow.key) ?? rollFrom();
    rollOn(roll, flow);
    rolls.set(flow.key, roll);
  }
  return [...rolls]
    .map(([clientId, roll]) => ({ ...roll, clientId }))
    .sort((a, b) => b.closing.cents - a.closing.cents || (a.clientId < b.clientId ? -1 : 1));
}

/** Every client who held or moved hours, the largest closing value first. */
export async function prepaidByClient(period: ReportPeriod): Promise<ClientRoll[]> {
  return rollsOf(await balancesBefore(period.from), await flowsBy("clientId", period));
}

/** Up to so many sums by client and month, finding everyone who holds hours takes no time. */
const SHORT_HISTORY = 2000;

/** The same, but after a long history the clients who only held their hours share the last row. */
export async function prepaidByActiveClient(
  period: ReportPeriod,
  total: RollForward,
): Promise<ClientRoll[]> {
  const [beyond] = await db.$queryRaw<unknown[]>`
    SELECT "month" FROM "HoursMonth" WHERE "month" < ${monthOf(period.from)} LIMIT 1 OFFSET ${SHORT_HISTORY}`;
  if (!beyond) return prepaidByClient(period);

  const flows = await flowsBy("clientId", period);
  const openings = await balancesBefore(period.from, [...new Set(flows.map(({ key }) => key))]);
  const idle = { ...total.opening };
  for (const opening of openings.values()) add(idle, opening, -1);
  const rest = isNothing(idle) ? [] : [{ ...rollFrom(idle), clientId: null }];
  return [...rollsOf(openings, flows), ...rest];
}
