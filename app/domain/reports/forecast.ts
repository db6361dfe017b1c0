import { DAY_MS } from "~/platform/clock";

export const PACE_DAYS = 90;
/** Keeps one early session from being read as a daily habit. */
const SHORTEST_PACE_DAYS = 14;
const HORIZON_DAYS = 2 * 365;

export interface Holding {
  minutes: number;
  expiresAt: Date | null;
}

export type Outlook =
  | { kind: "empty" | "idle" | "distant" }
  | { kind: "runs-out"; at: string; expiringMinutes: number };

/** Minutes a day, over the last 90 days or since the client first held the service. */
export function dailyPace(recentMinutes: number, heldSince: Date, at: Date): number {
  const daysHeld = (at.getTime() - heldSince.getTime()) / DAY_MS;
  return Math.max(0, recentMinutes) / Math.min(PACE_DAYS, Math.max(SHORTEST_PACE_DAYS, daysHeld));
}

function expiryOf({ expiresAt }: Holding): number {
  return expiresAt?.getTime() ?? Number.MAX_SAFE_INTEGER;
}

/** Spends the holdings at a steady pace, the first to expire first, until none is left. */
export function outlook(holdings: Holding[], minutesPerDay: number, at: Date): Outlook {
  if (holdings.length === 0) return { kind: "empty" };
  if (minutesPerDay === 0) return { kind: "idle" };

  const msPerMinute = DAY_MS / minutesPerDay;
  let reached = at.getTime();
  let expiring = 0;
  for (const holding of holdings.toSorted((a, b) => expiryOf(a) - expiryOf(b))) {
    const usedUp = reached + holding.minutes * msPerMinute;
    reached = Math.max(reached, Math.min(usedUp, expiryOf(holding)));
    expiring += (usedUp - reached) / msPerMinute;
  }
  if (reached > at.getTime() + HORIZON_DAYS * DAY_MS) return { kind: "distant" };
  return {
    kind: "runs-out",
    at: new Date(Math.round(reached)).toISOString(),
    expiringMinutes: Math.round(expiring),
  };
}
