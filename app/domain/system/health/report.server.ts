import { announceChange } from "~/platform/changes.server";
import { isWithinLast, MINUTE_MS, now } from "~/platform/clock";
import { type Env, env } from "~/platform/env.server";
import { isStripeConfigured } from "~/platform/stripe.server";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { reconciliationStatus } from "../../reconciliation/daily/status.server";
import type { Finding, HealthCheck } from "./check";
import {
  checkBackup,
  checkDatabase,
  checkDisk,
  checkMailPause,
  checkWorker,
} from "./local-checks.server";
import { checkMailIn } from "./mail-in-check.server";
import { checkReconciliation } from "./reconciliation-check.server";
import { checkReplication, checkSmtp } from "./remote-checks.server";
import { checkCheckouts, checkStripe, checkWebhook } from "./stripe-checks.server";

const REMOTE_MAX_AGE_MS = 5 * MINUTE_MS;
const PENDING: Finding = { status: "pending", detail: "Waiting for an answer." };

const REMOTE_CHECKS = { smtp: checkSmtp, stripe: checkStripe, replication: checkReplication };

type Remote = keyof typeof REMOTE_CHECKS;
type RemoteFindings = Partial<Record<Remote, Finding>> & { startedAt: Date };

const latestRemote = new WeakMap<Env, RemoteFindings>();

/** Each answer shows on the open settings pages as it comes. */
async function askRemotes(): Promise<void> {
  const findings: RemoteFindings = { startedAt: now() };
  latestRemote.set(env(), findings);
  async function ask(remote: Remote): Promise<void> {
    findings[remote] = await REMOTE_CHECKS[remote]();
    announceChange("settings");
  }
  await Promise.all((Object.keys(REMOTE_CHECKS) as Remote[]).map(ask));
}

/** What was wrong when the service was last asked, if anything. Asks nothing itself. */
export function knownFailure(remote: Remote): string | undefined {
  const finding = latestRemote.get(env())?.[remote];
  return finding?.status === "failing" ? finding.detail : undefined;
}

/** Never waits for another service: it gives their last answers, and asks again if those are old. */
export async function healthReport(actor: Principal, timeZone: string): Promise<HealthCheck[]> {
  authorize(actor, "site.manage");
  const askedAt = latestRemote.get(env())?.startedAt;
  if (!askedAt || !isWithinLast(REMOTE_MAX_AGE_MS, askedAt)) void askRemotes();

  const [database, disk, webhook] = await Promise.all([
    checkDatabase(),
    checkDisk(),
    checkWebhook(timeZone),
  ]);
  const checkouts = isStripeConfigured() ? await checkCheckouts() : null;
  const compared = await reconciliationStatus(actor, timeZone);
  const mailIn = await checkMailIn(timeZone);
  const remote = latestRemote.get(env());
  return [
    { name: "Database", ...database },
    { name: "Disk space", ...disk },
    { name: "Job worker", ...checkWorker() },
    { name: "Mail (SMTP)", ...(checkMailPause() ?? remote?.smtp ?? PENDING) },
    ...(mailIn ? [{ name: "Incoming mail", ...mailIn }] : []),
    { name: "Stripe keys", ...(remote?.stripe ?? PENDING) },
    ...(checkouts ? [{ name: "Stripe checkouts", ...checkouts }] : []),
    { name: "Stripe webhook", ...webhook },
    ...(compared
      ? [{ name: "Check with Stripe", ...checkReconciliation(compared, timeZone) }]
      : []),
    { name: "Last backup", ...checkBackup(timeZone) },
    { name: "Replication", ...(remote?.replication ?? PENDING) },
  ];
}

/** Runs every check afresh, and waits for all the answers. */
export async function retestHealth(actor: Principal, timeZone: string): Promise<HealthCheck[]> {
  authorize(actor, "site.manage");
  await askRemotes();
  return healthReport(actor, timeZone);
}
