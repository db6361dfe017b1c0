import Database from "better-sqlite3";
import fc from "fast-check";
import * as tar from "tar";
import { expect, test } from "vitest";
import { asStaff, SYSTEM } from "~/domain/access/principal";
import { listUsers } from "~/domain/accounts/list-users.server";
import { listClients } from "~/domain/clients/list.server";
import { listLeads } from "~/domain/leads/inbox.server";
import { readOutbox } from "~/domain/mail/list.server";
import { queueMail } from "~/domain/mail/outbox.server";
import { listOrders } from "~/domain/orders/list-orders.server";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { listAuditEvents } from "~/domain/reports/audit/log.server";
import { matchingPurses } from "~/domain/reports/purse-search.server";
import { indexForSearch } from "~/domain/search/indexing.server";
import { holdsWord, searchWords } from "~/domain/search/words";
import { closeData, openData } from "~/domain/system/open-data.server";
import { listTickets } from "~/domain/tickets/lists.server";
import { now } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { databaseFile } from "~/platform/paths.server";
import { seedAgency, seededId } from "../../sandbox/samples/agency";
import { buy, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";

async function companies(search: string): Promise<(string | null)[]> {
  const users = await listUsers(SYSTEM, { search, page: 1 });
  return users.rows.map(({ company }) => company);
}

/** A search must find the same while rows wait for the index, and once it holds them. */
async function beforeAndAfterIndexing(check: () => Promise<void>): Promise<void> {
  await check();
  while (await indexForSearch());
  expect(await db.searchBacklog.count()).toBe(0);
  await check();
}

const SAME_TEXT: [string, string][] = [
  ["José", "JOSE"],
  ["Straße", "STRASSE"],
  ["Søren Łukasz", "soren lukasz"],
  ["Nguyễn Đức", "nguyen duc"],
  ["Οδυσσέας", "ΟΔΥΣΣΕΑΣ"],
  ["МакАртёмов", "макартемов"],
  ["Işık İzmir", "ISIK izmir"],
  ["O’Brien", "obrien"],
  ["Jean Luc", "Jean-Luc"],
  ["Smith & Sons", "Smith, Sons."],
  ["(919) 555-1234", "9195551234"],
  ["٠٢٠ ٧٩٤٦", "020-7946"],
  ["ＡＢＣ商事", "abc商事"],
  ["שָׁלוֹם", "שלום"],
];

test.each([
  ["as people write it", SAME_TEXT],
  ["plainly", SAME_TEXT.map(([written, plain]): [string, string] => [plain, written])],
])("text that is stored %s is found by its other spelling", async (_how, pairs) => {
  await freshDatabase();
  for (const [index, [company]] of pairs.entries()) {
    await makeClient({ company, email: `${index}@example.com` });
  }
  await beforeAndAfterIndexing(async () => {
    for (const [company, search] of pairs) expect(await companies(search)).toEqual([company]);
  });
});

test("different words stay different", () => {
  expect(holdsWord("a car to hire", "cart")).toBe(false);
  expect(holdsWord("कमल", "कमाल")).toBe(false);
  expect(holdsWord("10 minutes", "10%")).toBe(false);
});

test("every list finds a client by a plainly typed name, number or address", async () => {
  await freshDatabase();
  const person = { firstName: "José", phone: "919 555 1234", email: "j@müller.example" };
  const client = await makeClient(person);
  await buy(client, "hours-1");
  await buy(await makeClient(), "hours-1");
  const times = { createdAt: now(), updatedAt: now() };
  const ticket = { subject: "Help", description: "Help", service: "general-support", ...times };
  await db.ticket.create({ data: { ...ticket, clientId: client.id, personId: client.id } });
  const inquiry = { lastName: "Lead", serviceCategory: "ai-integration", createdAt: now() };
  await db.lead.create({ data: { ...inquiry, ...person } });
  const mail = { subject: "José, 919 555 1234", heading: "Hello", paragraphs: [] };
  await db.mail.deleteMany();
  await transact((tx) => queueMail(tx, client, mail));
  const events = await db.auditEvent.count({ where: { clientId: client.id } });

  await beforeAndAfterIndexing(async () => {
    for (const search of ["jose", "9195551234", "j@xn--mller-kva.example"]) {
      const query = { search, page: 1 };
      const totals = [
        (await listUsers(SYSTEM, { ...query })).total,
        (await listLeads(SYSTEM, query)).total,
        (await listTickets(SYSTEM, query)).total,
        (await listOrders(SYSTEM, query)).total,
        (await listClients(SYSTEM, query)).total,
        (await readOutbox(SYSTEM, query)).mails.total,
        await db.lot.count({ where: await matchingPurses(search) }),
        (await listAuditEvents(SYSTEM, { ...query, timeZone: "UTC" })).total,
      ];
      expect(totals, search).toEqual([1, 1, 1, 1, 1, 1, 1, events]);
    }
  });
});

test("a lead is found by its category and service as the list shows them", async () => {
  await freshDatabase();
  const lead = { firstName: "A", lastName: "B", email: "a@b.example", phone: "", createdAt: now() };
  await db.lead.createMany({
    data: [
      { ...lead, serviceCategory: "web-development", specificService: "E-commerce Development" },
      { ...lead, serviceCategory: "crm-solutions" },
    ],
  });
  const found = async (search: string) =>
    (await listLeads(SYSTEM, { search, page: 1 })).rows.map(({ category }) => category);
  await beforeAndAfterIndexing(async () => {
    expect(await found("CRM Solutions")).toEqual(["CRM Solutions"]);
    expect(await found("Web Development ecommerce")).toEqual(["Web Development"]);
    expect(await found("CRM ecommerce")).toEqual([]);
  });
});

test("the database and its index find just what folding every row would", async () => {
  await freshDatabase();
  const text = (maxLength: number) =>
    fc.string({ unit: fc.constantFrom(..."aAsSßéİıσς19 -.'%_$\\\"😀"), minLength: 1, maxLength });
  const stored = fc.sample(text(12), { seed: 7, numRuns: 60 });
  const { id: clientId } = await db.client.create({ data: { createdAt: now() } });
  const person = { clientId, firstName: "", lastName: "", createdAt: now(), updatedAt: now() };
  await db.user.createMany({
    data: stored.map((company, index) => ({ ...person, company, email: "z".repeat(index) })),
  });
  await beforeAndAfterIndexing(async () => {
    for (const search of fc.sample(text(5), { seed: 8, numRuns: 150 })) {
      const words = searchWords(search);
      const expected = stored.filter((company) => words.every((word) => holdsWord(company, word)));
      const { total } = await listUsers(SYSTEM, { search, page: 1 });
      expect(total, search).toBe(expected.length);
    }
  });
});

test("a plain SQLite can change any searched table, and its changes are found", async () => {
  await freshDatabase();
  seedAgency({ clients: 2, orders: 1, tickets: 1 });
  await indexForSearch();
  const plain = new Database(databaseFile());
  plain.exec(`
    UPDATE User SET company = 'Café Zürich' WHERE id = '${seededId("user", 0)}';
    DELETE FROM User WHERE id = '${seededId("user", 1)}';
    UPDATE Lead SET notes = 'é'; UPDATE Mail SET subject = 'é'; UPDATE Ticket SET subject = 'é';
    VACUUM`);
  expect(plain.pragma("integrity_check", { simple: true })).toBe("ok");
  plain.close();
  await beforeAndAfterIndexing(async () => {
    expect(await companies("zurich")).toEqual(["Café Zürich"]);
    expect(await companies("company")).toEqual([]);
  });
});

test("what release 1.0 stored is found after the upgrade", async () => {
  const folder = await freshDatabase();
  await closeData();
  await tar.extract({ file: "tests/fixtures/releases/1.0.0.tar.gz", cwd: folder.path });
  const old = new Database(databaseFile());
  old.exec("UPDATE User SET company = 'Müller' WHERE email = 'client@example.com'");
  const leads = old.prepare("UPDATE Lead SET phone = '919 555 1234', status = 'new'").run().changes;
  old.close();
  await openData();
  await beforeAndAfterIndexing(async () => {
    expect(await companies("muller")).toEqual(["Müller"]);
    expect((await listLeads(SYSTEM, { search: "9195551234", page: 1 })).total).toBe(leads);
  });
});

test.each([600, 1100])("the audit log finds the events of all %i people named", async (clients) => {
  await freshDatabase();
  seedAgency({ clients, orders: 0, tickets: 0 });
  const event = { actorLabel: "System", action: "order.paid", summary: "Paid", createdAt: now() };
  const userIds = [seededId("user", 0), seededId("user", clients - 1), null];
  await db.auditEvent.createMany({ data: userIds.map((clientId) => ({ ...event, clientId })) });
  await beforeAndAfterIndexing(async () => {
    expect(
      (await listAuditEvents(SYSTEM, { search: "company", timeZone: "UTC", page: 1 })).total,
    ).toBe(2);
  });
});

test("the audit log names no deleted user, whether removed or anonymised", async () => {
  await freshDatabase();
  const actor = asStaff(await makeAdmin());
  const [removed, anonymised] = [await makeClient(), await makeClient()];
  await buy(anonymised, "hours-1");
  for (const { id: userId } of [removed, anonymised]) {
    await deleteUser({ actor, userId });
    const { rows } = await listAuditEvents(SYSTEM, { clientId: userId, timeZone: "UTC", page: 1 });
    expect(new Set(rows.map(({ user }) => user))).toEqual(new Set(["deleted"]));
  }
});
