import { isDeepStrictEqual } from "node:util";
import { db, transact } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import type { Settings } from "../settings/defaults";
import { auditSettings, readSettings, settings, storeSettings } from "../settings/store.server";
import { hasTeam, managedCalendar, type StaffCalendar } from "./calendar.server";
import { formatSpans } from "./opening-hours";
import { auditCalendar } from "./profile.server";

/** The agency's rules and the calendar's own values, which the same forms edit. */
export type Scheduling = Settings["scheduling"] &
  Pick<StaffCalendar, "weeklyHours" | "meetingLink">;

/** Each day's hours as its field shows them, from `day1`, which is Monday. */
export async function weeklyHoursText(
  actor: Principal,
  calendarId?: string | null,
): Promise<Record<string, string>> {
  const { weeklyHours } = await managedCalendar(db, actor, calendarId);
  const days = [1, 2, 3, 4, 5, 6, 7].map((day) => [
    `day${day}`,
    formatSpans(weeklyHours.filter(({ weekday }) => weekday === day)),
  ]);
  return Object.fromEntries(days);
}

export async function bookingRules(
  actor: Principal,
  calendarId?: string | null,
): Promise<Omit<Scheduling, "weeklyHours">> {
  const { meetingLink } = await managedCalendar(db, actor, calendarId);
  return { ...settings().scheduling, meetingLink };
}

export function saveScheduling(
  actor: Principal,
  values: Partial<Scheduling>,
  calendarId?: string | null,
): Promise<void> {
  return transact(async (tx) => {
    const calendar = await managedCalendar(tx, actor, calendarId);
    const savedRules = await readSettings(tx, "scheduling");
    const before = {
      weeklyHours: calendar.weeklyHours,
      ...savedRules,
      meetingLink: calendar.meetingLink,
    };
    const after = { ...before, ...values };
    if (isDeepStrictEqual(before, after)) return;

    const { weeklyHours, meetingLink, ...rules } = after;
    if (!isDeepStrictEqual(savedRules, rules)) {
      authorize(actor, "schedule.oversee");
      await storeSettings(tx, "scheduling", rules);
    }
    await tx.calendar.update({ where: { id: calendar.id }, data: { weeklyHours, meetingLink } });
    if (isDeepStrictEqual(savedRules, rules) && (await hasTeam(tx))) {
      await auditCalendar(tx, { actor, calendar, before, after });
    } else await auditSettings(tx, { actor, section: "scheduling", before, after });
  });
}
