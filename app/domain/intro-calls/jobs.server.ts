import { DAY_MS, fromNow, HOUR_MS, SECOND_MS } from "~/platform/clock";
import { db, type Prisma, transact } from "~/platform/db/client.server";
import type { Job } from "~/platform/worker.server";
import { callsToCome } from "../basics/calls-to-come";
import { dueForReminder, remindersPassed } from "../sessions/reminders.server";
import { mailReminder } from "./mails.server";

const BATCH_SIZE = 50;
const REQUEST_KEPT_DAYS = 7;

function awaitingReminder(): Prisma.IntroCallWhereInput {
  return { ...callsToCome(), ...dueForReminder() };
}

/** At the same moments as for a session. */
export async function remindOfIntroCalls(): Promise<void> {
  if ((await db.introCall.count({ where: awaitingReminder() })) === 0) return;
  await transact(async (tx) => {
    for (const call of await tx.introCall.findMany({
      where: awaitingReminder(),
      take: BATCH_SIZE,
    })) {
      const data = remindersPassed(call.startsAt);
      await tx.introCall.update({ where: { id: call.id }, data });
      const when = data.hourReminderAt ? "starts within the hour" : "is coming up";
      await mailReminder(tx, call, `Your intro call ${when}`);
    }
  });
}

/** What somebody typed and never confirmed is not kept. */
export async function forgetOldRequests(): Promise<void> {
  const createdAt = { lt: fromNow(-REQUEST_KEPT_DAYS * DAY_MS) };
  await db.introCall.deleteMany({ where: { status: "requested", createdAt } });
}

export const introCallJobs: Job[] = [
  { name: "intro-reminders", everyMs: 30 * SECOND_MS, run: remindOfIntroCalls },
  { name: "old-intro-requests", everyMs: HOUR_MS, run: forgetOldRequests },
];
