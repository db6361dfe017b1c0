import { HOUR_MS, SECOND_MS } from "~/platform/clock";
import type { Job } from "~/platform/worker.server";
import { refreshDueCalendars } from "../calendars/busy/refresh.server";
import { withdrawStandingInvitations } from "../sessions/held-early.server";
import { sendDueReminders } from "../sessions/reminders.server";

export const schedulingJobs: Job[] = [
  { name: "reminders", everyMs: 30 * SECOND_MS, run: sendDueReminders },
  { name: "early-sessions", everyMs: HOUR_MS, run: withdrawStandingInvitations },
  { name: "busy-calendars", everyMs: 30 * SECOND_MS, run: refreshDueCalendars },
];
