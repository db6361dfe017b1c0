import { DAY_MS, fromNow, HOUR_MS, now } from "~/platform/clock";
import { db, type Prisma, transact } from "~/platform/db/client.server";
import { hasTime } from "../basics/interval";
import { mailReminder } from "./booking-mails.server";

const BATCH_SIZE = 50;

/** Marks the reminders whose moment has come, so that none goes out late, or right after booking. */
export function remindersPassed(startsAt: Date): {
  dayReminderAt: Date | null;
  hourReminderAt: Date | null;
} {
  return {
    dayReminderAt: startsAt <= fromNow(DAY_MS) ? now() : null,
    hourReminderAt: startsAt <= fromNow(HOUR_MS) ? now() : null,
  };
}

interface ReminderDue {
  startsAt: { gt: Date; lte: Date };
  OR: { dayReminderAt?: null; hourReminderAt?: null; startsAt?: { lte: Date } }[];
}

/** Fits sessions and intro calls alike. */
export function dueForReminder(): ReminderDue {
  return {
    startsAt: { gt: now(), lte: fromNow(DAY_MS) },
    OR: [{ dayReminderAt: null }, { hourReminderAt: null, startsAt: { lte: fromNow(HOUR_MS) } }],
  };
}

function awaitingReminder(): Prisma.ConsultingSessionWhereInput {
  return { status: "scheduled", ...dueForReminder() };
}

/** Reminds clients 24 hours and 1 hour ahead. After downtime only the nearer one is sent. */
export async function sendDueReminders(): Promise<void> {
  if ((await db.consultingSession.count({ where: awaitingReminder() })) === 0) return;
  await transact(async (tx) => {
    const due = await tx.consultingSession.findMany({
      where: awaitingReminder(),
      orderBy: { startsAt: "asc" },
      take: BATCH_SIZE,
    });
    for (const booking of due.filter(hasTime)) {
      const data = remindersPassed(booking.startsAt);
      await tx.consultingSession.update({ where: { id: booking.id }, data });
      const when = data.hourReminderAt ? "starts within the hour" : "is coming up";
      await mailReminder(tx, booking, `Your session ${when}`);
    }
  });
}
