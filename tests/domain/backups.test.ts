import { randomUUID } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import Database from "better-sqlite3";
import * as tar from "tar";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { findViewer, startSignIn } from "~/domain/accounts/sign-ins.server";
import { openFlags } from "~/domain/audit/flags.server";
import { recoverPaymentsAfterRestore } from "~/domain/backups/aftermath.server";
import { storeBackup, writeBackup } from "~/domain/backups/create.server";
import { backUpIfDue } from "~/domain/backups/jobs.server";
import { restoreBackup } from "~/domain/backups/restore.server";
import { backupPath, lastBackup, storedBackups } from "~/domain/backups/stored.server";
import { linkedInvoice } from "~/domain/delivery/by-link.server";
import { sendInvoiceReminders } from "~/domain/delivery/reminders.server";
import { switchLink } from "~/domain/delivery/send.server";
import { documentNumber } from "~/domain/documents/document";
import { setInvoiceNumbering } from "~/domain/documents/numbering.server";
import { issueLink } from "~/domain/mail/links.server";
import { cancelOrder } from "~/domain/payments/close-order.server";
import { fulfilCheckout } from "~/domain/payments/fulfil.server";
import { bookSession } from "~/domain/scheduling/book.server";
import { sendDueReminders } from "~/domain/sessions/reminders.server";
import { readFact } from "~/domain/settings/facts.server";
import { checkData } from "~/domain/system/check-data.server";
import { closeData, openData } from "~/domain/system/open-data.server";
import { DAY_MS, fromNow, HOUR_MS, setClock } from "~/platform/clock";
import { lockDataFolder } from "~/platform/data-folder.server";
import { db, transact, type User } from "~/platform/db/client.server";
import { env } from "~/platform/env.server";
import * as paths from "~/platform/paths.server";
import { sessionSecret } from "~/platform/secrets.server";
import { buy, checkout, makeClient, order } from "../../sandbox/samples/factories";
import { ticketWithFile } from "../../sandbox/samples/ticket-with-file";
import { freshDatabase, freshShop } from "../support/domain";
import { issueInvoice, linkTokenOf } from "../support/invoicing";

const { attachmentsFolder, databaseFile, secretFile } = paths;

function scratchFolder(): string {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "hourbank-scratch-"));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

async function backUp(): Promise<string> {
  const file = path.join(scratchFolder(), "site.tar.gz");
  await writeBackup(file);
  return file;
}

async function restore(file: string) {
  await closeData();
  const outcome = await restoreBackup(file);
  await openData();
  return outcome;
}

async function loseTheDisk(): Promise<void> {
  await closeData();
  fs.rmSync(env().DATA_DIR, { recursive: true });
}

function runSql(file: string, sql: string): void {
  new Database(file).exec(sql).close();
}

async function nextReceiptNumber(client: User): Promise<number> {
  const { id: orderId } = await buy(client, "hours-1");
  return (await db.billingDocument.findFirstOrThrow({ where: { orderId, kind: "receipt" } }))
    .number;
}

const NEWER_MIGRATION = `INSERT INTO _prisma_migrations (id, checksum, migration_name)
  VALUES ('later', '', '29990101000000_later')`;

describe("a backup", () => {
  test("brings back the books, attachments and secret on an empty disk", async () => {
    await freshDatabase();
    const client = await makeClient();
    await buy(client, "hours-2");
    const bytes = Buffer.alloc(3_000_000, randomUUID());
    await ticketWithFile(client, bytes);
    const secret = sessionSecret();
    const ledger = await db.ledgerEntry.findMany();
    const file = await backUp();
    expect(fs.statSync(file).mode & 0o077).toBe(0);

    await loseTheDisk();
    expect((await restore(file)).keptIn).toBeNull();
    expect(await db.ledgerEntry.findMany()).toEqual(ledger);
    const { id } = await db.attachment.findFirstOrThrow();
    expect(fs.readFileSync(path.join(attachmentsFolder(), id)).equals(bytes)).toBe(true);
    expect(fs.readFileSync(secretFile(), "utf8")).toBe(secret);
    expect(await checkData()).toEqual([]);
  });

  test("is consistent when made during purchases and uploads", async () => {
    await freshDatabase();
    const client = await makeClient();
    await ticketWithFile(client, Buffer.from("before"));
    let file = "";
    const backingUp = backUp().then((written) => (file = written));
    while (!file) {
      await buy(client, "minutes-15");
      await ticketWithFile(client, Buffer.from("meanwhile"));
      await new Promise(setImmediate);
    }
    await restore(await backingUp);
    expect(await checkData()).toEqual([]);
  });

  test("is made daily, and each kind rotates by itself", async () => {
    await freshDatabase();
    await backUpIfDue();
    expect(lastBackup()).toBeNull();
    await storeBackup("manual");
    for (let halfDay = 0; halfDay < 17; halfDay += 1) {
      setClock(fromNow(DAY_MS / 2));
      await backUpIfDue();
    }
    const backups = storedBackups();
    expect(backups.map(({ kind }) => kind)).toEqual([...Array(7).fill("daily"), "manual"]);
    expect(backups[0]!.createdAt.getTime() - backups[6]!.createdAt.getTime()).toBe(6 * DAY_MS);
    expect(fs.readdirSync(paths.backupsFolder())).toHaveLength(8);
  });

  test("is made before a migration, and restores into the newer release", async () => {
    await freshDatabase();
    await makeClient();
    await closeData();
    const nextRelease = scratchFolder();
    const migrations = path.join(nextRelease, "prisma/migrations");
    fs.cpSync("prisma/migrations", migrations, { recursive: true });
    fs.mkdirSync(path.join(migrations, "29990101000000_later"));
    const later = path.join(migrations, "29990101000000_later/migration.sql");
    fs.writeFileSync(later, "CREATE TABLE Later AS SELECT 1 AS id");
    const root = vi.spyOn(paths, "packageRoot").mockReturnValue(nextRelease);
    onTestFinished(() => root.mockRestore());

    await openData();
    await openData();
    expect(storedBackups()).toMatchObject([{ kind: "upgrade" }]);
    const file = backupPath(lastBackup()!.name);
    await restore(file);
    expect(await db.$queryRaw`SELECT * FROM Later`).toHaveLength(1);

    root.mockRestore();
    await expect(openData()).rejects.toThrow("newer release");
    await restore(file);
    expect(await db.user.count()).toBe(1);
  });
});

describe("a restore", () => {
  async function repack(file: string, change: (folder: string) => void): Promise<string> {
    const cwd = scratchFolder();
    await tar.extract({ file, cwd });
    change(cwd);
    const changed = path.join(scratchFolder(), "changed.tar.gz");
    await tar.create({ file: changed, cwd, gzip: true }, fs.readdirSync(cwd));
    return changed;
  }

  function fileWith(content: string | Buffer): string {
    const file = path.join(scratchFolder(), "file");
    fs.writeFileSync(file, content);
    return file;
  }

  test("refuses whatever is not a whole backup, and changes nothing", async () => {
    await freshDatabase();
    await ticketWithFile(await makeClient(), Buffer.from("notes"));
    const file = await backUp();
    await closeData();
    const data = fs.readFileSync(databaseFile());
    const [foreign, newer] = [fileWith(""), fileWith(data)];
    runSql(foreign, "CREATE TABLE Other (id)");
    runSql(newer, NEWER_MIGRATION);

    const refusals: [string, RegExp][] = [
      [`${file}.missing`, /There is no file/],
      [fileWith("some text"), /neither an archive nor a database/],
      [fileWith(fs.readFileSync(file).subarray(0, 3000)), /damaged/],
      [await repack(file, (to) => fs.rmSync(`${to}/manifest.json`)), /no Hourbank manifest/],
      [
        await repack(file, (to) => runSql(`${to}/hourbank.db`, "DELETE FROM Mail; VACUUM")),
        /db is damaged/,
      ],
      [await repack(file, (to) => fs.rmSync(`${to}/attachments`, { recursive: true })), /missing/],
      [foreign, /not Hourbank's/],
      [newer, /newer release/],
    ];
    for (const [candidate, reason] of refusals) {
      await expect(restoreBackup(candidate)).rejects.toThrow(reason);
    }
    expect(fs.readFileSync(databaseFile()).equals(data)).toBe(true);
    expect(fs.readdirSync(env().DATA_DIR).join()).not.toMatch(/replaced|restor/);
  });

  test("refuses while the folder is in use", async () => {
    await freshDatabase();
    const file = await backUp();
    const unlock = lockDataFolder();
    await expect(restoreBackup(file)).rejects.toThrow("Stop it first");
    unlock();
  });

  test("keeps what it replaces, which can itself be restored", async () => {
    await freshDatabase();
    const file = await backUp();
    await makeClient();
    const { keptIn } = await restore(file);
    expect(await db.user.count()).toBe(0);
    await restore(path.join(keptIn!, "hourbank.db"));
    expect(await db.user.count()).toBe(1);
  });

  test("replaces a database that is damaged beyond reading", async () => {
    await freshDatabase();
    await makeClient();
    const file = await backUp();
    await closeData();
    fs.writeFileSync(databaseFile(), "rubbish".repeat(1000));
    await restore(file);
    expect(await db.user.count()).toBe(1);
  });

  test("that is interrupted keeps the site from starting empty", async () => {
    await freshDatabase();
    await makeClient();
    const file = await backUp();
    const rename = fs.renameSync;
    const failing = vi.spyOn(fs, "renameSync").mockImplementation((from, to) => {
      if (to === databaseFile()) throw new Error("Power cut");
      rename(from, to);
    });
    await expect(restore(file)).rejects.toThrow("Power cut");
    failing.mockRestore();

    await expect(openData()).rejects.toThrow("interrupted");
    await restore(file);
    expect(await db.user.count()).toBe(1);
  });

  test("ends sign-ins and links, and sends no stale mail or reminder", async () => {
    await freshDatabase();
    const client = await makeClient();
    const userId = client.id;
    await buy(client, "hours-1");
    const { token } = await startSignIn(userId, { userAgent: "", address: "" });
    await transact((tx) => issueLink(tx, userId, "set_password"));
    const startsAt = fromNow(2 * DAY_MS);
    const booking = {
      clientId: userId,
      service: "web-development",
      isTest: false,
      minutes: 30,
    } as const;
    await bookSession({ ...booking, actor: SYSTEM, startsAt });
    const file = await backUp();
    const queued = () => db.mail.findMany({ where: { status: "queued" } });
    expect(await queued()).not.toEqual([]);

    setClock(fromNow(DAY_MS + HOUR_MS));
    await restore(file);
    await sendDueReminders();
    expect(await findViewer(token)).toBeNull();
    expect(await db.linkToken.count()).toBe(0);
    expect(await queued()).toEqual([]);

    setClock(new Date(startsAt.getTime() - HOUR_MS / 2));
    await sendDueReminders();
    expect(await queued()).toMatchObject([{ subject: expect.stringContaining("Reminder") }]);
  });

  test("repeats no receipt number, with or without the database it replaces", async () => {
    await freshDatabase();
    const client = await makeClient();
    const file = await backUp();
    expect([await nextReceiptNumber(client), await nextReceiptNumber(client)]).toEqual([1, 2]);
    await restore(file);
    expect(await nextReceiptNumber(client)).toBe(3);

    await loseTheDisk();
    await restore(file);
    const afterFirstLoss = await nextReceiptNumber(client);
    expect(afterFirstLoss).toBeGreaterThan(1000);

    // This time a new, empty site is started before anyone thinks of the backup.
    await loseTheDisk();
    await openData();
    setClock(fromNow(HOUR_MS));
    await restore(file);
    expect(await nextReceiptNumber(client)).toBeGreaterThan(afterFirstLoss);
    expect(await checkData()).toEqual([]);
  });

  test("repeats no invoice or credit note number, also of a series that began after it", async () => {
    await freshDatabase();
    const client = await makeClient();
    const numbers = async () => {
      await cancelOrder({ actor: SYSTEM, orderId: await issueInvoice(client) });
      return (await db.billingDocument.findMany({ orderBy: { id: "asc" } })).map(documentNumber);
    };
    const early = await backUp();
    await setInvoiceNumbering(SYSTEM, { prefix: "RE-", nextNumber: 5000 });
    const late = await backUp();
    expect(await numbers()).toEqual(["RE-05000", "CN-00001"]);

    await restore(early);
    await expect(setInvoiceNumbering(SYSTEM, { prefix: "RE-", nextNumber: 5000 })).rejects.toThrow(
      "Start at 5001",
    );
    await setInvoiceNumbering(SYSTEM, { prefix: "RE-", nextNumber: 5001 });
    expect(await numbers()).toEqual(["RE-05001", "CN-00002"]);
    expect(await checkData()).toEqual([]);

    await loseTheDisk();
    await restore(late);
    expect(await numbers()).toEqual(["RE-06000", "CN-01001"]);
    expect(await checkData()).toEqual([]);
  });

  test("keeps invoices' links but for those revoked since, and repeats no invoice reminder", async () => {
    await freshDatabase();
    const client = await makeClient();
    const [kept, revoked] = [await issueInvoice(client), await issueInvoice(client)];
    const tokens = [await linkTokenOf(kept), await linkTokenOf(revoked)];
    const file = await backUp();
    await switchLink({ actor: SYSTEM, orderId: revoked, isOn: false });
    setClock(fromNow(3 * DAY_MS));
    await restore(file);
    expect(await Promise.all(tokens.map(linkedInvoice))).toMatchObject([
      { number: "INV-00001" },
      null,
    ]);
    await sendInvoiceReminders();
    expect(await db.mail.count({ where: { status: "queued" } })).toBe(0);
  });

  test("finds the payments that Stripe took since, once Stripe answers", async () => {
    const stripe = await freshShop();
    const client = await makeClient();
    const knownOrder = await order(client, "hours-2");
    const file = await backUp();
    const paidLater = await checkout(knownOrder);
    await stripe.pay(paidLater);
    await fulfilCheckout(paidLater);
    await buy(client, "hours-1", { stripe });
    await restore(file);

    stripe.fail({ mode: 429 });
    await expect(recoverPaymentsAfterRestore()).rejects.toThrow("Too many requests");
    stripe.fail(null);
    await recoverPaymentsAfterRestore();
    expect(await db.lot.findMany()).toMatchObject([{ orderId: knownOrder, totalMinutes: 120 }]);
    expect(await db.payment.findMany({ where: { orderId: null } })).toMatchObject([
      { reference: `${client.email} · web-development · hours-1` },
    ]);
    expect(await openFlags(SYSTEM, "payment")).toHaveLength(1);
    expect(await readFact(db, "lastRestore")).toMatchObject({ stripeUncheckedSince: null });
    expect(await checkData()).toEqual([]);
  });
});

test("a newer database is refused untouched", async () => {
  await freshDatabase();
  await closeData();
  runSql(databaseFile(), NEWER_MIGRATION);
  const before = fs.readFileSync(databaseFile());
  await expect(openData()).rejects.toThrow("newer release");
  expect(fs.readFileSync(databaseFile()).equals(before)).toBe(true);
  expect(lastBackup()).toBeNull();
});
