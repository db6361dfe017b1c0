import { db } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { type OpenFlag, openFlags } from "../audit/flags.server";
import { PAGE_SIZE } from "../basics/paging";
import { listBusyCalendars } from "../calendars/busy/calendars.server";
import { idsOf } from "../catalog/services";

/** All of the calendar's notices for an owner, and for a consultant those of their busy calendars. */
export async function calendarFlags(actor: Principal): Promise<OpenFlag[]> {
  if (can(actor, "schedule.oversee")) return openFlags(actor, "calendar");
  const OR = idsOf(await listBusyCalendars(actor)).map((id) => ({ key: { contains: id } }));
  return db.flag.findMany({
    where: { resolvedAt: null, topic: "calendar", OR },
    select: { id: true, message: true, path: true },
    orderBy: { createdAt: "asc" },
    take: PAGE_SIZE,
  });
}
