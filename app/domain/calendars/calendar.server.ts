import type { Calendar, Tx } from "~/platform/db/client.server";
import { FIRST_CALENDAR_ID } from "../accounts/staff.server";
import type { OpenHours } from "./opening-hours";

export type StaffCalendar = Omit<Calendar, "weeklyHours"> & { weeklyHours: OpenHours[] };

/** The calendar that every booking goes into. */
export async function agencyCalendar(reader: Tx): Promise<StaffCalendar> {
  const calendar = await reader.calendar.findUniqueOrThrow({ where: { id: FIRST_CALENDAR_ID } });
  return { ...calendar, weeklyHours: calendar.weeklyHours as OpenHours[] };
}

export async function changeCalendar(
  tx: Tx,
  data: Partial<Pick<StaffCalendar, "weeklyHours" | "meetingLink" | "feedSalt">>,
): Promise<void> {
  await tx.calendar.update({ where: { id: FIRST_CALENDAR_ID }, data });
}
