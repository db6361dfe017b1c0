import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { storeBackup } from "~/domain/backups/create.server";
import { formatBytes } from "~/domain/basics/format";
import { noteFact } from "~/domain/settings/facts.server";
import type { HealthCheck } from "~/domain/system/health/check";
import { databaseFacts, databaseSchema } from "~/domain/system/health/database.server";
import {
  checkBackup,
  checkDatabase,
  checkDisk,
  checkWorker,
  judgeDisk,
} from "~/domain/system/health/local-checks.server";
import { healthReport, retestHealth } from "~/domain/system/health/report.server";
import { checkStripe, checkWebhook } from "~/domain/system/health/stripe-checks.server";
import { DAY_MS, fromNow, HOUR_MS, now, setClock } from "~/platform/clock";
import { closeDatabase, db } from "~/platform/db/client.server";
import { readMigrations } from "~/platform/db/migrate.server";
import { startWorker } from "~/platform/worker.server";
import { buy, makeClient } from "../../sandbox/samples/factories";
import { ticketWithFile } from "../../sandbox/samples/ticket-with-file";
import { waitFor } from "../../sandbox/site/wait";
import { startMailbox } from "../../sandbox/stand-ins/smtp";
import { freshDatabase, freshShop } from "../support/domain";

const ZONE = "America/New_York";

function statuses(checks: HealthCheck[]): Record<string, string> {
  return Object.fromEntries(checks.map(({ name, status }) => [name, status]));
}

test("a site with nothing set up is told what each gap means and how to close it", async () => {
  await freshDatabase();
  const checks = await retestHealth(SYSTEM, ZONE);
  expect(statuses(checks)).toMatchObject({
    Database: "ok",
    "Mail (SMTP)": "warning",
    "Stripe keys": "warning",
    "Stripe webhook": "ok",
    "Last backup": "warning",
    Replication: "ok",
  });
  expect(checks.filter(({ status, remedy }) => status !== "ok" && !remedy)).toEqual([]);
});

test("Retest asks SMTP and Stripe again, where a page view reuses their answers", async () => {
  const mailbox = await startMailbox();
  const stripe = await freshShop({ SMTP_URL: mailbox.url });
  const working = { "Mail (SMTP)": "ok", "Stripe keys": "warning", "Stripe checkouts": "ok" };
  expect(statuses(await retestHealth(SYSTEM, ZONE))).toMatchObject(working);

  await mailbox.close();
  stripe.fail({ mode: 500 });
  expect(statuses(await healthReport(SYSTEM, ZONE))).toMatchObject(working);
  expect(statuses(await retestHealth(SYSTEM, ZONE))).toMatchObject({
    "Mail (SMTP)": "failing",
    "Stripe keys": "failing",
  });
});

test("the report does not wait for a Stripe that never answers", async () => {
  const stripe = await freshShop();
  stripe.fail({ mode: "hang" });
  expect(statuses(await healthReport(SYSTEM, ZONE))).toMatchObject({ "Stripe keys": "pending" });
  await waitFor("the check to reach Stripe", () => stripe.requests.length > 0);
});

test("a wrong Stripe key is named as the cause, and not shown", async () => {
  await freshShop({ STRIPE_SECRET_KEY: "sk_test_mistyped" });
  const finding = await checkStripe();
  expect(finding).toMatchObject({ status: "failing", detail: "Stripe does not accept the key." });
  expect(JSON.stringify(finding)).not.toContain("mistyped");
});

test("the webhook check notices a payment that came without its event", async () => {
  const stripe = await freshShop();
  expect(await checkWebhook(ZONE)).toMatchObject({ detail: "None has been received yet." });

  await noteFact(db, "webhooks", { stripeAt: fromNow(-DAY_MS).toISOString() });
  expect(await checkWebhook(ZONE)).toMatchObject({ status: "ok" });

  await buy(await makeClient(), "hours-1", { stripe });
  setClock(fromNow(HOUR_MS));
  expect(await checkWebhook(ZONE)).toMatchObject({ status: "warning" });
});

test("the worker check names a job that fails, and one that is stuck", async () => {
  await freshDatabase();
  expect(checkWorker()).toMatchObject({ status: "failing", detail: "Not running." });

  let fault: Error | null = new Error("No room");
  const run = () => (fault ? Promise.reject(fault) : Promise.resolve());
  const stop = startWorker([{ name: "tidy", everyMs: 10, run }]);
  onTestFinished(stop);
  await waitFor("the failure", () => checkWorker().detail.includes("tidy: No room"));
  fault = null;
  await waitFor("the recovery", () => checkWorker().status === "ok");

  await stop();
  setClock(fromNow(HOUR_MS));
  expect(checkWorker()).toMatchObject({ status: "failing", detail: "Stuck: tidy." });
});

test("a backup is fresh for two days", async () => {
  await freshDatabase();
  setClock("2027-03-01T09:00:00Z");
  await storeBackup("manual");
  expect(checkBackup(ZONE)).toEqual({ status: "ok", detail: "Made Mar 1, 2027, 4:00 AM EST." });
  expect((await databaseFacts(SYSTEM)).lastBackupAt).toBe(now().toISOString());

  setClock(fromNow(2 * DAY_MS));
  expect(checkBackup(ZONE).status).toBe("warning");
});

test("the disk must have room for the site, for uploads, and for a backup with its attachments", () => {
  const MB = 1024 ** 2;
  const judge = (free: number, database: number, attachments: number) =>
    judgeDisk({ free: free * MB, database: database * MB, attachments: attachments * MB });
  expect(judge(50, 1, 0).status).toBe("failing");
  expect(judge(150, 1, 0).detail).toContain("Uploads are being refused.");
  expect(judge(500, 300, 0).status).toBe("warning");
  expect(judge(500, 1, 450).detail).toContain("The next backup may not fit.");
  expect(judge(2048, 300, 450).status).toBe("ok");
});

test("the disk check adds up the attachments", async () => {
  await freshDatabase();
  await ticketWithFile(await makeClient(), Buffer.alloc(3000, "a"));
  expect((await checkDisk()).detail).toContain(`attachments ${formatBytes(3000)}.`);
});

test("replication that is set up but not running is failing", async () => {
  await freshDatabase({ LITESTREAM_REPLICA_URL: "file:///replica" });
  expect(statuses(await retestHealth(SYSTEM, ZONE))).toMatchObject({ Replication: "failing" });
});

test("the database check fails when the database does not answer", async () => {
  await freshDatabase();
  await closeDatabase();
  expect((await checkDatabase()).status).toBe("failing");
});

test("the database card gives the real migrations, and a schema that SQLite accepts", async () => {
  await freshDatabase();
  expect(await databaseFacts(SYSTEM)).toMatchObject({
    migrationCount: readMigrations().length,
    latestMigration: readMigrations().at(-1)?.name,
  });

  const copy = new Database(":memory:").exec(await databaseSchema(SYSTEM));
  const names = copy.prepare("SELECT name FROM sqlite_master").pluck().all();
  expect(names).toEqual(expect.arrayContaining(["Order", "ledger_never_changes"]));
});
