import type { Tx } from "~/platform/db/client.server";

export const ACTIVE_STAFF = { staffRole: { not: null }, isDisabled: false } as const;
export const ACTIVE_OWNERS = { staffRole: "owner", isDisabled: false } as const;

/** The calendar that a site starts with. */
export const FIRST_CALENDAR_ID = "first";

/** Gives that calendar to the first owner, unless somebody who is still on the staff has it. */
export async function keepCalendarStaffed(tx: Tx): Promise<void> {
  const id = FIRST_CALENDAR_ID;
  if (await tx.calendar.count({ where: { id, user: ACTIVE_STAFF } })) return;
  const owner = await tx.user.findFirst({ where: ACTIVE_OWNERS, orderBy: { createdAt: "asc" } });
  const staffId = owner?.id ?? null;
  await tx.calendar.update({ where: { id }, data: { userId: staffId } });
  await tx.consultingSession.updateMany({
    where: { calendarId: id, status: "scheduled" },
    data: { staffId },
  });
}
