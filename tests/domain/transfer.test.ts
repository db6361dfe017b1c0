import { text } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { balancesOf } from "~/domain/ledger/balance.server";
import { createLot, postEntry } from "~/domain/ledger/entries.server";
import { expireDueLots, expiryInstant } from "~/domain/ledger/expiry.server";
import { MAIL_PRIORITY } from "~/domain/mail/outbox.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { owedHours } from "~/domain/reports/hours/owed.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { startExport } from "~/domain/transfer/export/export.server";
import { importClients } from "~/domain/transfer/import/apply.server";
import { TEMPLATE_HEADER } from "~/domain/transfer/import/columns";
import { previewImport } from "~/domain/transfer/import/preview.server";
import { readImportFile } from "~/domain/transfer/import/read-file.server";
import { now, setClock } from "~/platform/clock";
import { db, transact, type User } from "~/platform/db/client.server";
import { buy, makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { expectGuarded } from "../support/guards";
import { totalRevenue } from "../support/payments";
import { bookWith, clientWithHours, makeMember } from "../support/team";

const HEADER = "Email,First name,Last name,Service,Hours,Value\n";
const TWO_SERVICES = `${HEADER}a@example.com,Test,Client,Web Development,1:30,225\na@example.com,,,AI Integration,2,\n`;

const read = (content: string) => readImportFile(Buffer.from(content));

async function importText(content: string, sendInvitations = false) {
  return importClients({ actor: SYSTEM, file: await read(content), sendInvitations });
}

async function exportText(name: string): Promise<string> {
  return text((await startExport({ actor: SYSTEM, name, timeZone: "America/New_York" })).chunks);
}

async function exportRows(name: string): Promise<Record<string, string>[]> {
  return parse(await exportText(name), { columns: true, bom: true });
}

test("an import opens verified accounts and balances, with their history and no revenue", async () => {
  await freshDatabase();
  setClock("2027-03-12T14:00:00Z");
  expect(await importText(TWO_SERVICES)).toEqual({ clients: 1, balances: 2, minutes: 210 });

  const client = await db.user.findFirstOrThrow({ where: { createdAt: now() } });
  expect(client).toMatchObject({ email: "a@example.com", emailVerifiedAt: now(), staffRole: null });
  expect(await balancesOf(db, client.id)).toMatchObject([
    { service: "web-development", availableMinutes: 90 },
    { service: "ai-integration", availableMinutes: 120 },
  ]);
  expect(await db.auditEvent.findMany({ where: { clientId: client.id } })).toMatchObject([
    { action: "user.created" },
    { action: "ledger.import", after: { totalMinutes: 90 } },
    { action: "ledger.import", after: { totalMinutes: 120 } },
  ]);
  expect([await totalRevenue(), await db.mail.count()]).toEqual([0, 0]);
  expect(await checkIntegrity()).toEqual([]);
});

test("importing again, even a re-saved file or twice at once, adds and mails nothing", async () => {
  await freshDatabase();
  await Promise.all([importText(TWO_SERVICES, true), importText(TWO_SERVICES, true)]);
  const resaved = "HOURS;SERVICE;E-MAIL\r\n1,5;web-development;A@Example.com\r\n";
  expect(await importText(resaved, true)).toEqual({ clients: 0, balances: 0, minutes: 0 });

  expect([await db.user.count(), await db.ledgerEntry.count()]).toEqual([1, 2]);
  expect(await db.mail.findMany()).toMatchObject([
    {
      recipient: "a@example.com",
      priority: MAIL_PRIORITY.bulk,
      content: { button: { link: "set_password" } },
    },
  ]);
  const changed = await previewImport(SYSTEM, await read(resaved.replace("1,5", "4")));
  expect(changed.list.rows).toMatchObject([
    { outcome: "imported", notes: [expect.stringContaining("1h 30m")] },
  ]);
});

test("one bad row, or a failure at the last write, imports nothing", async () => {
  await freshDatabase();
  await expect(importText(`${TWO_SERVICES}b@example.com,Test,,,,\n`)).rejects.toThrow(
    "Nothing was imported. Row 4: Last name is required for a new client.",
  );
  await db.$executeRaw`CREATE TRIGGER full BEFORE INSERT ON LedgerEntry
    BEGIN SELECT RAISE(ABORT, 'disk full'); END`;
  await expectGuarded(importText(TWO_SERVICES, true), "disk full");
  expect([await db.user.count(), await db.lot.count(), await db.mail.count()]).toEqual([0, 0, 0]);
});

test("an unverified account loses its password before it gains a balance; others are untouched", async () => {
  await freshDatabase();
  const claimed = await makeClient({ emailVerifiedAt: null });
  const listed = await makeClient({ emailVerifiedAt: null });
  const verified = await makeClient();
  const content = `${HEADER}${claimed.email},,,CRM Solutions,1,\n${listed.email},,,,,\n${verified.email},New,Name,CRM Solutions,1,\n`;
  expect((await previewImport(SYSTEM, await read(content))).notedCount).toBe(1);
  await importText(content);

  const withPassword = await db.user.findMany({ where: { password: { isNot: null } } });
  expect(withPassword).toEqual(expect.arrayContaining([listed, verified]));
  expect(withPassword).toHaveLength(2);
  expect(await db.mail.findMany()).toMatchObject([{ recipient: claimed.email }]);
  expect(await db.lot.count()).toBe(2);
});

test("thousands of rows are imported, and exported a batch at a time, each once", async () => {
  await freshDatabase();
  const emails = Array.from({ length: 2500 }, (_, index) => `client-${index}@example.com`);
  await importText(
    HEADER + emails.map((email) => `${email},Test,Client,CRM Solutions,1,\n`).join(""),
  );

  const { chunks } = await startExport({ actor: SYSTEM, name: "ledger", timeZone: "UTC" });
  for await (const chunk of chunks) expect(chunk.split("\r\n").length).toBeLessThanOrEqual(201);
  for (const name of ["users", "ledger"]) {
    expect((await exportRows(name)).map(({ Email }) => Email).sort()).toEqual(emails.toSorted());
  }
});

test("exported text is plain text in a spreadsheet, and unchanged when imported again", async () => {
  const first = await freshDatabase();
  const people = [
    {
      email: "a@example.com",
      firstName: "=1+1",
      lastName: 'Zoë, "李"',
      phone: "+19195550100",
      company: "'@x",
    },
    {
      email: "b@example.com",
      firstName: '="x"',
      lastName: "'t Test",
      phone: "0019195550100",
      company: "-",
    },
  ];
  for (const person of people) await makeClient(person);
  const exported = await exportText("users");
  expect(exported).toMatch(/^\ufeffEmail,First name,/);
  expect(exported).toContain(`\r\na@example.com,'=1+1,"Zoë, ""李""",'+19195550100,''@x,`);
  expect(exported).toContain(",'0019195550100,");

  await first.remove();
  await freshDatabase();
  await importText(exported);
  expect(await db.user.findMany({ orderBy: { email: "asc" } })).toMatchObject(people);
});

test("the books are exported as numbers that add up, with times in the reader's zone", async () => {
  await freshDatabase();
  setClock("2027-03-12T02:00:00Z");
  const client = await makeClient();
  await buy(client, "package-starter", { service: "ai-integration" });
  const { id: paymentId } = await db.payment.findFirstOrThrow();
  await refundPayment({ actor: SYSTEM, paymentId, amountCents: 18_981 });
  await buy(client, "minutes-30");

  expect((await exportRows("orders"))[0]).toMatchObject({
    "Ordered at (America/New_York)": "2027-03-11 21:00:00",
    Email: client.email,
    "Received (USD)": "949.05",
    "Refunded (USD)": "189.81",
    Documents: expect.stringContaining("R-00001"),
  });
  expect((await exportRows("payments")).map(({ Net }) => Net)).toEqual(["759.24", "75"]);
  const changes = (await exportRows("ledger")).map((entry) => entry["Available minutes"]);
  expect(changes).toEqual(["300", "-60", "30", "-30"]);
  expect(await exportRows("sessions")).toMatchObject([
    { Status: "pending", Minutes: "30", Staff: "" },
  ]);
  expect(await db.auditEvent.count({ where: { action: "data.exported" } })).toBe(4);
  await expect(exportText("constructor")).rejects.toThrow("not found");
});

test("exports name each staff role, and whose a session is", async () => {
  await freshDatabase();
  await makeMember("Olive", "owner");
  const dana = await makeMember("Dana", "consultant");
  await makeMember("Bo", "bookkeeper");
  await bookWith(await clientWithHours(), now(), dana.calendarId, { actor: SYSTEM });

  const roles = (await exportRows("users")).map(({ Role }) => Role);
  expect(roles.sort()).toEqual(["admin", "bookkeeper", "client", "consultant"]);
  expect(await exportRows("sessions")).toMatchObject([{ Staff: "Dana Staff", For: "Test Client" }]);
});

interface LotTerms {
  minutes: number;
  priceCents: number;
  expiresOn?: string;
  used?: number;
  reserved?: number;
  isTest?: boolean;
}

function giveLot({ id: clientId }: User, terms: LotTerms): Promise<unknown> {
  const { minutes, priceCents, expiresOn = null, used, reserved, isTest } = terms;
  const by = { actor: SYSTEM, reason: "Test" };
  const lot = { clientId, service: "web-development", label: "Test", minutes, priceCents, isTest };
  return transact(async (tx) => {
    const expiresAt = expiryInstant(expiresOn);
    const opened = await createLot(tx, { ...by, ...lot, source: "grant", expiresAt });
    if (!used && !reserved) return;
    return postEntry(tx, { ...by, lot: opened, kind: "adjust", change: { used, reserved } });
  });
}

const BILLING = {
  billingName: "Example Co, Accounts",
  billingAddress: "1 Test St\nRaleigh, NC 27601",
  billingTaxId: "012345678",
};
const timeZone = "Europe/Berlin";

test("exported balances give an empty site the same hours, value and expiry, once", async () => {
  const first = await freshDatabase();
  setClock("2027-03-12T14:00:00Z");
  const client = await makeClient({ ...BILLING, timeZone, lastName: "", isDisabled: true });
  await giveLot(client, { minutes: 600, priceCents: 150_000, used: 100, reserved: 60 });
  await giveLot(client, { minutes: 7, priceCents: 0 });
  await giveLot(client, { minutes: 120, priceCents: 30_001, expiresOn: "2027-04-03" });
  await giveLot(client, { minutes: 61, priceCents: 100, expiresOn: "2027-03-12", reserved: 61 });
  await giveLot(client, { minutes: 60, priceCents: 15_000, used: 60 });
  await giveLot(client, { minutes: 60, priceCents: 50, isTest: true });
  await makeClient();
  const owed = (await owedHours()).map((hours) => ({ ...hours, reservedMinutes: 0 }));
  const exported = await exportText("balances");
  expect(exported).toContain(`\ufeff${TEMPLATE_HEADER.join()},`);
  expect(await importText(exported), "on its own site").toMatchObject({ balances: 0 });

  await first.remove();
  await freshDatabase();
  setClock("2027-03-12T14:00:00Z");
  expect(await importText(exported)).toEqual({ clients: 1, balances: 3, minutes: 688 });
  expect(await db.lot.findMany({ orderBy: { expiresAt: "asc" } })).toMatchObject([
    { totalMinutes: 507, priceCents: 125_000, expiresAt: null },
    { totalMinutes: 61, priceCents: 100, expiresAt: new Date("2027-03-13T04:59:59.999Z") },
    { totalMinutes: 120, priceCents: 30_001, expiresAt: new Date("2027-04-04T03:59:59.999Z") },
  ]);
  expect(await owedHours()).toEqual(owed);
  expect(await db.user.findMany({ include: { client: true } })).toMatchObject([
    { client: BILLING, timeZone, lastName: "", isDisabled: true },
  ]);
  expect(await checkIntegrity()).toEqual([]);

  expect(await importText(exported)).toEqual({ clients: 0, balances: 0, minutes: 0 });
  expect(await previewImport(SYSTEM, await read(exported))).toMatchObject({ notedCount: 0 });
});

test("of an expired lot only the booked minutes are exported, and the import names them", async () => {
  const first = await freshDatabase();
  setClock("2027-03-12T14:00:00Z");
  const client = await makeClient();
  await giveLot(client, {
    minutes: 120,
    priceCents: 30_000,
    expiresOn: "2027-03-13",
    reserved: 30,
  });
  await giveLot(client, { minutes: 60, priceCents: 15_000, expiresOn: "2027-03-14" });
  setClock("2027-03-20T14:00:00Z");
  await expireDueLots();
  expect(await exportRows("balances")).toMatchObject([
    { Hours: "0.5", Value: "75", "Expires on": "2027-03-13", "Booked minutes": "30" },
  ]);

  const exported = await exportText("balances");
  await first.remove();
  await freshDatabase();
  setClock("2027-03-20T14:00:00Z");
  expect(await previewImport(SYSTEM, await read(exported))).toMatchObject({
    newBalances: 0,
    list: { rows: [{ notes: ["These hours have expired, so no balance is opened"] }] },
  });
});

test("a balance that was imported without its expiry date is not imported again with it", async () => {
  await freshDatabase();
  const { id: clientId, email } = await makeClient();
  const lot = { clientId, service: "crm-solutions", label: "Opening Balance", priceCents: 0 };
  // As release 1.0 stored it.
  const stored = { ...lot, source: "import", importKey: `${clientId}:crm-solutions` } as const;
  await transact((tx) => createLot(tx, { ...stored, actor: SYSTEM, minutes: 60, reason: "Test" }));
  for (const expiry of ["", "2091-03-31"]) {
    const content = `Email,Service,Hours,Expires\n${email},CRM Solutions,1,${expiry}\n`;
    expect(await importText(content)).toEqual({ clients: 0, balances: 0, minutes: 0 });
  }
});

test("the Users file brings back billing details and disabled status, but no admin rights", async () => {
  const first = await freshDatabase();
  await makeClient({ email: "a@example.com", ...BILLING, timeZone, staffRole: "owner" });
  await makeClient({ email: "b@example.com", isDisabled: true });
  const exported = await exportText("users");

  await first.remove();
  await freshDatabase();
  await importText(exported, true);
  expect(
    await db.user.findMany({ orderBy: { email: "asc" }, include: { client: true } }),
  ).toMatchObject([
    { client: BILLING, timeZone, staffRole: null, isDisabled: false },
    { client: { billingName: null }, isDisabled: true },
  ]);
  expect(await db.mail.findMany()).toMatchObject([{ recipient: "a@example.com" }]);
});

test("a contact without a full name is imported under what the list has", async () => {
  await freshDatabase();
  await importText(
    "Email,Last name,Company\na@example.com,,\nb@example.com,Client,\nc@example.com,,Example Co\n",
  );
  const users = await db.user.findMany({ orderBy: { email: "asc" } });
  expect(users.map(({ firstName }) => firstName)).toEqual(["a", "Client", "Example Co"]);
});
