import fs from "node:fs";
import path from "node:path";
import * as tar from "tar";
import { describe, expect, test } from "vitest";
import { checkCredentials } from "~/domain/accounts/sign-ins.server";
import { restoreBackup } from "~/domain/backups/restore.server";
import { settings } from "~/domain/settings/store.server";
import { checkData } from "~/domain/system/check-data.server";
import { closeData, openData } from "~/domain/system/open-data.server";
import { db } from "~/platform/db/client.server";
import { readDatabase } from "~/platform/db/files.server";
import { databaseFile, packageVersion } from "~/platform/paths.server";
import { buy, PASSWORD } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";

const FOLDER = "tests/fixtures/releases";

function everyRow(): Record<string, unknown[]> {
  return readDatabase(databaseFile(), (database) => {
    const tables = database
      .prepare<[], string>(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name GLOB '[A-Z]*'",
      )
      .pluck()
      .all();
    const rowsOf = (table: string) => database.prepare(`SELECT * FROM "${table}" ORDER BY 1`).all();
    return Object.fromEntries(tables.map((table) => [table, rowsOf(table)]));
  });
}

async function expectWorkingSite(): Promise<void> {
  expect(settings().site.name).toBe("Test Agency");
  const id = await checkCredentials({ email: "client@example.com", password: PASSWORD });
  await buy(await db.user.findUniqueOrThrow({ where: { id } }), "hours-1");
  expect(await checkData()).toEqual([]);
}

test("this release has a fixture (npm run fixture)", () => {
  expect(fs.readdirSync(FOLDER)).toContain(`${packageVersion()}.tar.gz`);
});

describe.each(fs.readdirSync(FOLDER))("the site in %s", (name) => {
  const file = path.join(FOLDER, name);

  test("opens with every row and value that it had", async () => {
    const folder = await freshDatabase();
    await closeData();
    await tar.extract({ file, cwd: folder.path });
    const before = everyRow();
    for (const table of ["LedgerEntry", "Refund", "Timer", "Attachment", "TwoFactor", "Lead"]) {
      expect(before[table], table).not.toHaveLength(0);
    }

    await openData();
    const filled = Object.entries(before).filter(([, rows]) => rows.length > 0);
    expect(everyRow()).toMatchObject(Object.fromEntries(filled));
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
  const folder = await freshDatabase();
  await closeData();
  await tar.extract({ file: path.join(FOLDER, "1.0.0.tar.gz"), cwd: folder.path });
  await openData();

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
