import { db } from "~/platform/db/client.server";
import type { Consultant } from "./agency";
import { makeAdmin } from "./factories";

export const OWNER = { email: "admin@example.com" };

/** An owner, a bookkeeper and consultants, `count` in all. Returns those with a calendar, the owner first. */
export async function seedStaff(count: number): Promise<Consultant[]> {
  await makeAdmin(OWNER);
  for (let index = 1; index < count; index += 1) {
    const staffRole = index === 1 ? "bookkeeper" : "consultant";
    await makeAdmin({ email: `staff${index}@example.com`, lastName: `Staff ${index}`, staffRole });
  }
  const calendars = await db.calendar.findMany({ orderBy: { userId: "asc" } });
  return calendars.flatMap(({ id, userId }) => (userId ? { staffId: userId, calendarId: id } : []));
}
