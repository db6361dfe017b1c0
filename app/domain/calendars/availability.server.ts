import { isDeepStrictEqual } from "node:util";
import { db, transact, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import type { Settings } from "../settings/defaults";
import { auditSettings, readSettings, settings, storeSettings } from "../settings/store.server";
import { agencyCalendar, changeCalendar, type StaffCalendar } from "./calendar.server";
import { formatSpans } from "./opening-hours";

/** The agency's rules and the calendar's own values, which the same forms edit. */
export type Scheduling = Settings["scheduling"] &
  Pick<StaffCalendar, "weeklyHours" | "meetingLink">;

async function readScheduling(reader: Tx): Promise<Scheduling> {
  const { weeklyHours, meetingLink } = await agencyCalendar(reader);
  return { weeklyHours, ...(await readSettings(reader, "scheduling")), meetingLink };
}

/** Each day's hours as its field shows them, from `day1`, which is Monday. */
export async function weeklyHoursText(actor: Principal): Promise<Record<string, string>> {
  authorize(actor, "calendar.manage");
  const { weeklyHours } = await agencyCalendar(db);
  const days = [1, 2, 3, 4, 5, 6, 7].map((day) => [
    `day${day}`,
    formatSpans(weeklyHours.filter(({ weekday }) => weekday === day)),
  ]);
  return Object.fromEntries(days);
}

export async function bookingRules(actor: Principal): Promise<Omit<Scheduling, "weeklyHours">> {
  authorize(actor, "calendar.manage");
  const { meetingLink } = await agencyCalendar(db);
  return { ...settings().scheduling, meetingLink };
}

export async function saveScheduling(actor: Principal, values: Partial<Scheduling>): Promise<void> {
  authorize(actor, "calendar.manage");
  await transact(async (tx) => {
    const before = await readScheduling(tx);
    const after = { ...before, ...values };
    if (isDeepStrictEqual(before, after)) return;
    const { weeklyHours, meetingLink, ...rules } = after;
    await changeCalendar(tx, { weeklyHours, meetingLink });
    await storeSettings(tx, "scheduling", rules);
    await auditSettings(tx, { actor, section: "scheduling", before, after });
  });
}
