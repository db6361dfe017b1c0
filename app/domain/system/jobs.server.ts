import { HOUR_MS, SECOND_MS } from "~/platform/clock";
import type { Job } from "~/platform/worker.server";
import { forgetOldInvitations } from "../accounts/invitations.server";
import { forgetExpiredAccess } from "../accounts/sign-ins.server";
import { backupJobs } from "../backups/jobs.server";
import { loadCatalog } from "../catalog/store.server";
import { ledgerJobs } from "../ledger/jobs.server";
import { paymentJobs } from "../reconciliation/jobs.server";
import { schedulingJobs } from "../scheduling/jobs.server";
import { indexForSearch } from "../search/indexing.server";
import { sessionJobs } from "../sessions/jobs.server";
import { loadSettings } from "../settings/store.server";
import { forgetOldSubmissions } from "../submissions/once.server";
import { testModeJobs } from "../test-mode/jobs.server";
import { ticketJobs } from "../tickets/jobs.server";
import { deliverDueMail } from "./mail.server";
import { forgetOldEvents, forgetOldMail, forgetOldSpam } from "./retention.server";
import { REPAIR_EVERY_MS, repairAfterWrongClock } from "./wrong-clock.server";

export const JOBS: Job[] = [
  { name: "settings", everyMs: SECOND_MS, run: loadSettings },
  { name: "catalog", everyMs: SECOND_MS, run: loadCatalog },
  { name: "mail", everyMs: SECOND_MS, run: deliverDueMail },
  { name: "search-index", everyMs: SECOND_MS, run: indexForSearch },
  { name: "expired-access", everyMs: HOUR_MS, run: forgetExpiredAccess },
  { name: "old-invitations", everyMs: HOUR_MS, run: forgetOldInvitations },
  { name: "old-submissions", everyMs: HOUR_MS, run: forgetOldSubmissions },
  { name: "old-mail", everyMs: HOUR_MS, run: forgetOldMail },
  { name: "old-events", everyMs: HOUR_MS, run: forgetOldEvents },
  { name: "old-spam", everyMs: HOUR_MS, run: forgetOldSpam },
  { name: "wrong-clock", everyMs: REPAIR_EVERY_MS, run: repairAfterWrongClock },
  ...testModeJobs,
  ...paymentJobs,
  ...ledgerJobs,
  ...sessionJobs,
  ...schedulingJobs,
  ...ticketJobs,
  ...backupJobs,
];
