import { db } from "~/platform/db/client.server";
import { spanOfDates } from "../basics/days";
import { businessDate } from "../settings/books.server";
import { settings } from "../settings/store.server";

/**
 * Releases before 1.2 kept only the instant at which a session finished. SQL knows no time zones,
 * so no migration could turn that into a day. This does, a day at a time.
 */
export async function dateOldWork(): Promise<void> {
  const undated = { workedOn: null, status: "completed" } as const;
  for (;;) {
    const oldest = await db.consultingSession.findFirst({
      where: { ...undated, finishedAt: { not: null } },
      orderBy: { finishedAt: "asc" },
      select: { finishedAt: true },
    });
    if (!oldest?.finishedAt) return;

    const workedOn = businessDate(oldest.finishedAt);
    const { endsAt } = spanOfDates(workedOn, workedOn, settings().site.timeZone);
    const { count } = await db.consultingSession.updateMany({
      where: { ...undated, finishedAt: { lt: endsAt } },
      data: { workedOn },
    });
    if (count === 0) throw new Error(`The work of ${workedOn} could not be dated.`);
  }
}
