import { transact } from "~/platform/db/client.server";
import type { Actor } from "../access/principal";
import type { Settings } from "../settings/defaults";
import { changeSettings, settings } from "../settings/store.server";
import { formatSpans } from "./opening-hours";

/** Each day's hours as its field shows them, from `day1`, which is Monday. */
export function weeklyHoursText(): Record<string, string> {
  const { weeklyHours } = settings().scheduling;
  const days = [1, 2, 3, 4, 5, 6, 7].map((day) => [
    `day${day}`,
    formatSpans(weeklyHours.filter(({ weekday }) => weekday === day)),
  ]);
  return Object.fromEntries(days);
}

export function bookingRules(): Omit<Settings["scheduling"], "weeklyHours"> {
  const { bufferMinutes, minimumNoticeHours, horizonDays, cancellationNoticeHours, meetingLink } =
    settings().scheduling;
  return { bufferMinutes, minimumNoticeHours, horizonDays, cancellationNoticeHours, meetingLink };
}

export function saveScheduling(
  actor: Actor,
  values: Partial<Settings["scheduling"]>,
): Promise<void> {
  return transact((tx) => changeSettings(tx, { actor, section: "scheduling", values }));
}
