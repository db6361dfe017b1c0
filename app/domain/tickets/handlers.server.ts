import { db } from "~/platform/db/client.server";
import { staffRolesWith } from "../access/permissions";
import { fullName } from "../basics/format";

/** The staff to whom a ticket can be assigned. */
export const TICKET_HANDLERS = {
  staffRole: { in: staffRolesWith("tickets.handle") },
  isDisabled: false,
};

export async function assignableStaff(): Promise<{ value: string; label: string }[]> {
  const staff = await db.user.findMany({
    where: TICKET_HANDLERS,
    select: { id: true, firstName: true, lastName: true, email: true },
    orderBy: { createdAt: "asc" },
  });
  return staff.map((user) => ({ value: user.id, label: `${fullName(user)} (${user.email})` }));
}

/** Whether there is anybody to choose between, without which nothing speaks of assigning. */
export async function hasSeveralHandlers(): Promise<boolean> {
  return (await db.user.count({ where: TICKET_HANDLERS })) > 1;
}
