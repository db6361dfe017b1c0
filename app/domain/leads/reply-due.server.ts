import { DateTime } from "luxon";
import { HOUR_MS } from "~/platform/clock";

const PROMISED_MS = 24 * HOUR_MS;
const FRIDAY = 5;

/** When the promised 24 hours run out. Only Monday to Friday in the business zone count. */
export function replyDueAt(receivedAt: Date, timeZone: string): Date {
  let from = DateTime.fromJSDate(receivedAt, { zone: timeZone });
  let remainingMs = PROMISED_MS;
  while (remainingMs > 0) {
    const nextDay = from.plus({ days: 1 }).startOf("day");
    const countedMs = from.weekday <= FRIDAY ? nextDay.toMillis() - from.toMillis() : 0;
    if (countedMs >= remainingMs) break;
    remainingMs -= countedMs;
    from = nextDay;
  }
  return new Date(from.toMillis() + remainingMs);
}
