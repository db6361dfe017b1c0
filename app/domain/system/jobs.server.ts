import { HOUR_MS, MINUTE_MS, SECOND_MS } from "~/platform/clock";
import type { Job } from "~/platform/worker.server";
import { forgetOldInvitations } from "../accounts/invitations.server";
import { forgetExpiredAccess } from "../accounts/sign-ins.server";
import { forgetOldRequests } from "../api/idempotency.server";
import { backupJobs } from "../backups/jobs.server";
import { noteOverdueInvoices } from "../delivery/overdue.server";
import { sendInvoiceReminders } from "../delivery/reminders.server";
import { removeUnusedImages } from "../images/uses.server";
import { introCallJobs } from "../intro-calls/jobs.server";
import { ledgerJobs } from "../ledger/jobs.server";
import { mailInJobs } from "../mail-in/jobs.server";
import { paymentJobs } from "../reconciliation/jobs.server";
import { recordOutcomes } from "../reports/month-end/time/outcomes.server";
import { retainerJobs } from "../retainers/jobs.server";
import { schedulingJobs } from "../scheduling/jobs.server";
import { indexForSearch } from "../search/indexing.server";
import { sessionJobs } from "../sessions/jobs.server";
import { forgetOldSubmissions } from "../submissions/once.server";
import { testModeJobs } from "../test-mode/jobs.server";
import { ticketJobs } from "../tickets/jobs.server";
import { webhookJobs } from "../webhooks/jobs.server";
import { loadKeptRows } from "./catch-up.server";
import { deliverDueMail } from "./mail.server";
import {
  forgetOldEvents,
  forgetOldMail,
  forgetOldSpam,
  forgetOldWebhooks,
} from "./retention.server";
import { REPAIR_EVERY_MS, repairAfterWrongClock } from "./wrong-clock.server";

export const JOBS: Job[] = [
  { name: "settings", everyMs: SECOND_MS, run: loadKeptRows },
  { name: "mail", everyMs: SECOND_MS, run: deliverDueMail },
  { name: "search-index", everyMs: SECOND_MS, run: indexForSearch },
  { name: "work-outcomes", everyMs: SECOND_MS, run: () => recordOutcomes(25) },
  { name: "expired-access", everyMs: HOUR_MS, run: forgetExpiredAccess },
  { name: "old-invitations", everyMs: HOUR_MS, run: forgetOldInvitations },
  { name: "old-submissions", everyMs: HOUR_MS, run: forgetOldSubmissions },
  { name: "old-api-requests", everyMs: HOUR_MS, run: forgetOldRequests },
  { name: "old-mail", everyMs: HOUR_MS, run: forgetOldMail },
  { name: "old-events", everyMs: HOUR_MS, run: forgetOldEvents },
  { name: "old-webhooks", everyMs: HOUR_MS, run: forgetOldWebhooks },
  { name: "old-spam", everyMs: HOUR_MS, run: forgetOldSpam },
  { name: "unused-images", everyMs: HOUR_MS, run: removeUnusedImages },
  { name: "overdue-invoices", everyMs: MINUTE_MS, run: noteOverdueInvoices },
  { name: "invoice-reminders", everyMs: MINUTE_MS, run: sendInvoiceReminders },
  { name: "wrong-clock", everyMs: REPAIR_EVERY_MS, run: repairAfterWrongClock },
  ...testModeJobs,
  ...paymentJobs,
  ...retainerJobs,
  ...ledgerJobs,
  ...sessionJobs,
  ...schedulingJobs,
  ...introCallJobs,
  ...ticketJobs,
  ...mailInJobs,
  ...webhookJobs,
  ...backupJobs,
];
