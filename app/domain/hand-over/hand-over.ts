import { formatCount } from "../basics/format";
import type { HandedOver } from "./depart.server";
import type { HandOverPlan } from "./plan.server";

export function hasWorkLeft(plan: HandOverPlan): boolean {
  return plan.bookingCount + plan.ticketCount + plan.clientCount + plan.timers.length > 0;
}

/** Adds what became of the bookings to the news of somebody's leaving. */
export function withHandOver(news: string, { moved, stuck }: HandedOver): string {
  return [
    news,
    moved > 0 && `Handed over ${formatCount(moved, "booking")}`,
    stuck > 0 && `${formatCount(stuck, "booking")} could not be moved: see the calendar page`,
  ]
    .filter(Boolean)
    .join(". ");
}

/** The dialog that asks where somebody's work goes, and `then` disables or demotes them. */
export function handOverPath(userId: string, query: Record<string, string>): string {
  return `/admin/users/${userId}/hand-over?${new URLSearchParams(query)}`;
}
