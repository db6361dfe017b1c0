import fs from "node:fs";
import path from "node:path";
import Database from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { readAccountDetails } from "~/domain/accounts/profile.server";
import { checkCredentials } from "~/domain/accounts/sign-ins.server";
import { FIRST_CALENDAR_ID } from "~/domain/accounts/staff.server";
import { restoreBackup } from "~/domain/backups/restore.server";
import { readCalendar } from "~/domain/calendars/calendar.server";
import { writeFeed } from "~/domain/calendars/feed.server";
import { readCatalog } from "~/domain/catalog/store.server";
import { DEFAULT_SETTINGS } from "~/domain/settings/defaults";
import { readFact } from "~/domain/settings/facts.server";
import { settings } from "~/domain/settings/store.server";
import { checkData } from "~/domain/system/check-data.server";
import { closeData, openData } from "~/domain/system/open-data.server";
import { db } from "~/platform/db/client.server";
import { readDatabase } from "~/platform/db/files.server";
import { migrate } from "~/platform/db/migrate.server";
import { databaseFile, packageVersion } from "~/platform/paths.server";
import { sign } from "~/platform/signing.server";
import { buy, PASSWORD } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { RELEASES, unpackRelease, upgradedFrom } from "../support/releases";
import { expectSumsToEqualARecount } from "../support/recount";

const byClient = (table: string) => [table, `SELECT *, clientId AS userId FROM ${table}`];

/** Reads each value of releases 1.0 and 1.1 from where it stands now. */
const AS_BEFORE_CLIENTS = {
  ...Object.fromEntries(
    ["Lot", "LedgerEntry", "ConsultingSession", "Ticket", "AuditEvent"].map(byClient),
  ),
  User: `
    SELECT User.*, staffRole IS 'owner' AS isAdmin, billingName, billingAddress, billingTaxId
    FROM User JOIN Client ON Client.id = User.id AND Client.id = clientId`,
  Order: `
    SELECT o.*, clientId AS userId, service, description AS productName, line.minutes,
      coalesce(product, 'afterwards') AS product, coalesce(Product.kind, 'afterwards') AS kind
    FROM "Order" o JOIN OrderLine line ON orderId = o.id LEFT JOIN Product ON Product.id = product`,
};

/** Release 1.2 had a column for fees, which it left empty. */
const AS_BEFORE_FEES = { Payment: "SELECT *, NULL AS feeCents FROM Payment" };

/** The row for hours of any service comes with a migration, and is none of a site's own. */
const OWN_SERVICES = { Service: "SELECT * FROM Service WHERE id <> 'any'" };

/** Leaves out what an upgrade adds or renumbers as it counts and indexes the other rows afresh. */
const WITHOUT_DERIVED = {
  RevenueShare: `SELECT json_array(paymentId, currency, at, service, amount, wholeAmount) AS share
    FROM RevenueShare`,
  SearchBacklog: "SELECT * FROM SearchBacklog WHERE list <> 'line'",
  Tally: `SELECT * FROM Tally WHERE records <> 0 AND figure NOT IN
    ('leadPages', 'leadCampaigns', 'quotesToBill',
    'sessionsOfClient', 'afterwardsMinutes', 'uncoveredMinutes', 'projectMinutes')`,
};

function everyRow(more: Record<string, string> = {}): Record<string, unknown[]> {
  const views: Record<string, string> = { ...OWN_SERVICES, ...WITHOUT_DERIVED, ...more };
  return readDatabase(databaseFile(), (database) => {
    const tables = database
      .prepare<[], string>(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name GLOB '[A-Z]*'",
      )
      .pluck()
      .all();
    const rowsOf = (table: string) =>
      database.prepare(`${views[table] ?? `SELECT * FROM "${table}"`} ORDER BY 1`).all();
    return Object.fromEntries(tables.map((table) => [table, rowsOf(table)]));
  });
}

async function expectWorkingSite(): Promise<void> {
  await expectSumsToEqualARecount();
  expect(settings().site.name).toBe("Test Agency");
  const id = await checkCredentials({ email: "client@example.com", password: PASSWORD });
  await buy(await db.user.findUniqueOrThrow({ where: { id } }), "hours-1");
  expect(await checkData()).toEqual([]);
}

test("this release has a fixture (npm run fixture)", () => {
  expect(fs.readdirSync(RELEASES)).toContain(`${packageVersion()}.tar.gz`);
});

describe.each(fs.readdirSync(RELEASES))("the site in %s", (name) => {
  const file = path.join(RELEASES, name);

  test("opens with every row and value that it had", async () => {
    await unpackRelease(name.replace(".tar.gz", ""));
    const before = everyRow();
    for (const table of ["LedgerEntry", "Refund", "Timer", "Attachment", "TwoFactor", "Lead"]) {
      expect(before[table], table).not.toHaveLength(0);
    }

    await openData();
    const filled = Object.entries(before).filter(([, rows]) => rows.length > 0);
    const isOlderModel = !("Client" in before);
    expect(everyRow(isOlderModel ? AS_BEFORE_CLIENTS : AS_BEFORE_FEES)).toMatchObject(
      Object.fromEntries(filled),
    );
    await expectWorkingSite();
  });

  test("restores as a backup", async () => {
    await freshDatabase();
    await closeData();
    await restoreBackup(file);
    await openData();
    await expectWorkingSite();
  });
});

test("release 1.0's payments get their Stripe mode, and its invoices their instructions", async () => {
  await upgradedFrom("1.0.0");

  const payments = await db.payment.findMany();
  const modes = new Set(payments.map(({ method, livemode }) => `${method} ${livemode}`));
  expect(modes).toContain("stripe false");
  modes.delete("invoice null");
  expect(modes.size).toBe(1);

  const { billing, site } = settings();
  const invoices = await db.billingDocument.findMany({
    where: { kind: "invoice" },
    include: { order: true },
  });
  expect(invoices).not.toHaveLength(0);
  for (const { instructions, timeZone, order } of invoices) {
    const takesTransfers = order.method === "invoice" || billing.offerInvoice;
    expect(instructions).toBe(takesTransfers ? billing.invoiceInstructions : null);
    expect(timeZone).toBe(site.timeZone);
  }
});

const savedSetting = (key: string, value: object) =>
  `INSERT OR REPLACE INTO Setting VALUES ('${key}', '${JSON.stringify(value)}', '2026-12-01T00:00:00.000+00:00');`;

test("the one calendar becomes the first owner's, and keeps its hours, link and feed", async () => {
  const weeklyHours = [{ weekday: 6, fromMinute: 600, toMinute: 840 }];
  const meetingLink = "https://meet.example.com/room";
  await upgradedFrom(
    "1.0.0",
    savedSetting("scheduling", { weeklyHours, meetingLink, bufferMinutes: 10 }) +
      savedSetting("calendarFeed", { salt: "kept" }),
  );
  const owner = await db.user.findFirstOrThrow({ where: { staffRole: "owner" } });

  expect(await readCalendar(db, FIRST_CALENDAR_ID)).toMatchObject({
    userId: owner.id,
    weeklyHours,
    meetingLink,
  });
  expect(settings().scheduling).toEqual({ ...DEFAULT_SETTINGS.scheduling, bufferMinutes: 10 });
  expect(await writeFeed(sign("calendar-feed", "kept"))).toContain("BEGIN:VCALENDAR");
  const booked = await db.consultingSession.findMany({ where: { startsAt: { not: null } } });
  expect(booked.map(({ calendarId, staffId }) => [calendarId, staffId])).toEqual([
    [FIRST_CALENDAR_ID, owner.id],
    [FIRST_CALENDAR_ID, owner.id],
  ]);
});

test("saved rates, billing details and noted facts are found in their new places", async () => {
  const stripeAt = "2026-11-30T10:00:00.000Z";
  await upgradedFrom(
    "1.0.0",
    `UPDATE User SET billingName = 'Zoë Ltd', billingAddress = '1 Road', billingTaxId = 'X1' WHERE NOT isAdmin;` +
      savedSetting("rates", { "crm-solutions": 12_345 }) +
      savedSetting("webhooks", { stripeAt, calendlyAt: null }),
  );
  const { id } = await db.user.findFirstOrThrow({ where: { staffRole: null } });

  expect(await readAccountDetails(SYSTEM, id)).toMatchObject({
    billingName: "Zoë Ltd",
    billingAddress: "1 Road",
    billingTaxId: "X1",
  });
  const { services } = await readCatalog(db);
  expect(services.map(({ rateCents }) => rateCents)).toEqual([15_000, 19_980, 12_345, 30_000]);
  expect(await readFact(db, "webhooks")).toEqual({ stripeAt, calendlyAt: null });
  expect(await db.setting.findMany({ select: { key: true } })).toEqual([{ key: "site" }]);
});

test("an upgrade that fails leaves the old data, with its triggers, as it was", async () => {
  await unpackRelease("1.1.0");
  new Database(databaseFile()).exec(`UPDATE Lot SET service = 'unknown'`).close();
  const schemaOf = () =>
    readDatabase(databaseFile(), (file) => file.prepare("SELECT sql FROM sqlite_schema").all());
  const before = [schemaOf(), everyRow()];

  expect(() => migrate(databaseFile())).toThrow("would break a foreign key");
  expect([schemaOf(), everyRow()]).toEqual(before);
});
