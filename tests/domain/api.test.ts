import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { asPerson, asStaff, SYSTEM } from "~/domain/access/principal";
import { ENDPOINTS } from "~/domain/api/endpoints.server";
import { forgetOldRequests } from "~/domain/api/idempotency.server";
import { checkKey, createApiKey, revokeApiKey } from "~/domain/api/keys.server";
import { loadCatalog } from "~/domain/catalog/store.server";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { createAfterwardsSession } from "~/domain/sessions/add.server";
import { startTimer, stopTimer } from "~/domain/sessions/timer-steps.server";
import { businessDate } from "~/domain/settings/books.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { closeData } from "~/domain/system/open-data.server";
import { replyAsClient } from "~/domain/tickets/write.server";
import { queryChannel } from "~/internals/prisma/serial-adapter.server";
import { DAY_MS, fromNow, setClock } from "~/platform/clock";
import { db, Prisma } from "~/platform/db/client.server";
import { databaseFile } from "~/platform/paths.server";
import { seedAgency, seedDeskWork } from "../../sandbox/samples/agency";
import { makeCode } from "../../sandbox/samples/discounts";
import {
  buy,
  configure,
  makeAdmin,
  makeClient,
  makeColleague,
  order,
} from "../../sandbox/samples/factories";
import { apiAt, makeKey, sendInProcess } from "../support/api";
import { freshDatabase, freshShop } from "../support/domain";
import { fee, invoice, taxSiteAt, transfer, VAT } from "../support/invoices";
import { backUp } from "../support/restore";
import { elapse } from "../support/sessions";

const LEAD = { firstName: "Lena", lastName: "Ortiz", email: "lena@example.com" };
const LISTS = ["clients", "time", "invoices", "payments", "tickets", "leads"];

async function setUp(open: () => Promise<unknown> = freshDatabase) {
  await open();
  const [owner, client] = [await makeAdmin(), await makeClient()];
  const site = await apiAt(sendInProcess);
  const work = { client: client.email, service: "web-development", duration: "1:30" };
  return { ...site, owner, client, work, api: site.withKey(await makeKey("owner")) };
}

interface JsonSchema {
  examples?: unknown[];
  items?: JsonSchema;
  minItems?: number;
  properties?: Record<string, JsonSchema>;
  required?: string[];
}

const idsIn = ({ data }: { data: { id: string }[] }) => data.map(({ id }) => id);
const fieldsAtFault = ({ body }: { body: { errors?: { field: string }[] } }) =>
  body.errors?.map(({ field }) => field);

test("every operation in the document works, from the smallest body, and the audit log names the key", async () => {
  const { api, owner, document, used } = await setUp();
  await taxSiteAt(VAT);
  // Untidier than the document allows, so not sent with `add`.
  const { body: ada } = await api.ask("POST", "/clients", {
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ email: " Ada@Example.com", firstName: "Ada", lastName: "Byron" }),
  });
  const client = "ada@example.com";
  expect(ada).toMatchObject({ name: "Ada Byron", email: client, balances: [], owedCents: 0 });
  const person = await db.user.findUniqueOrThrow({ where: { id: ada.id } });
  await buy(person, "hours-2");

  const entry = await api.add("/time", { client, service: "web-development", duration: 2.5 });
  expect(entry).toMatchObject({
    staffId: owner.id,
    date: businessDate(),
    minutes: 150,
    coveredMinutes: 120,
    unbilledMinutes: 30,
  });
  const lines = [
    { description: "Design", quantity: 1.125, unitPrice: 80 },
    { description: "Fonts", unitPriceCents: 1000, tax: null },
  ];
  const draft = await api.add("/invoices", { client: ada.id, lines });
  expect(draft).toMatchObject({
    status: "draft",
    number: null,
    netCents: 10_000,
    taxCents: 1710,
    outstandingCents: 0,
  });
  const ticket = await api.add("/tickets", { client, subject: "Logo", description: "Which one?" });
  const replies = `/tickets/${ticket.id}/replies`;
  await replyAsClient({ actor: asPerson(person), ticketId: ticket.id, message: "The blue" });
  const reply = await api.post(replies, { message: "Thank you" });
  expect(await api.get(reply.headers.get("Location")!)).toEqual(reply.body);
  expect((await api.get(replies)).data).toMatchObject([
    { message: "Thank you", isStaffReply: true, authorId: null },
    { message: "The blue", isStaffReply: false, authorId: ada.id },
  ]);
  expect(await api.add("/leads", LEAD)).toMatchObject({ status: "new", phone: null });

  const issuedId = await invoice(person, [fee(10_000)]);
  await transfer(issuedId, 5000);
  expect(await api.get(`/invoices/${issuedId}`)).toMatchObject({
    number: expect.stringMatching(/^INV-/),
    status: "open",
    totalCents: 11_900,
    paidCents: 5000,
    outstandingCents: 6900,
  });
  expect(await api.get(`/clients/${ada.id}`)).toMatchObject({
    owedCents: 6900,
    balances: [{ service: "web-development", usedMinutes: 120, availableMinutes: 0 }],
  });
  for (const list of LISTS) {
    const [newest] = (await api.get(`/${list}`)).data;
    expect(await api.get(`/${list}/${newest.id}`)).toEqual(newest);
    await api.get(`/${list}/removed`);
  }

  const operations = Object.values(document.paths).flatMap((path) => Object.values(path as object));
  expect([...used].sort()).toEqual(operations.map(({ operationId }) => operationId).sort());
  const audited = await db.auditEvent.findMany({
    where: { actorLabel: { startsWith: "Script (API key" } },
  });
  expect(audited.map(({ action }) => action)).toEqual([
    "user.created",
    "ledger.use",
    "work.logged",
    "order.drafted",
    "ticket.created",
    "ticket.replied",
    "lead.added",
  ]);
  expect(await checkIntegrity()).toEqual([]);
});

test("the document explains its fields, and its schemas do refuse a wrong answer", async () => {
  await freshDatabase();
  const { withKey, document } = await apiAt(async (path, init) =>
    path.endsWith(".json")
      ? sendInProcess(path, init)
      : Response.json({ data: [{ id: 7 }], next: null }),
  );
  const { duration } = document.components.schemas.NewTimeEntry.properties;
  expect(duration.description).toContain("A bare number means hours");
  await expect(withKey("any").get("/leads")).rejects.toThrow("to deeply equal []");
});

test("the document alone says enough to write each body", async () => {
  const { api, document } = await setUp();
  function sample(schema: JsonSchema): unknown {
    if (schema.examples) return schema.examples[0];
    if (schema.items)
      return Array.from({ length: schema.minItems ?? 0 }, () => sample(schema.items!));
    if (!schema.properties) return "Some text";
    return Object.fromEntries(
      schema.required!.map((name) => [name, sample(schema.properties![name]!)]),
    );
  }
  const { NewClient, NewTimeEntry, NewInvoice, NewTicket, NewReply, NewLead } =
    document.components.schemas;
  const add = (path: string, schema: JsonSchema) => api.add(path, sample(schema) as object);

  await add("/clients", NewClient);
  expect(await add("/time", NewTimeEntry)).toMatchObject({ minutes: 90 });
  expect(await add("/invoices", NewInvoice)).toMatchObject({ netCents: 15_000 });
  await add(`/tickets/${(await add("/tickets", NewTicket)).id}/replies`, NewReply);
  await add("/leads", NewLead);

  const names = async () => JSON.stringify((await apiAt(sendInProcess)).document);
  expect(await names()).toContain("web-development");
  await db.service.update({ where: { id: "web-development" }, data: { isSold: false } });
  await loadCatalog();
  expect(await names()).not.toContain("web-development");
});

test("an invoice shows its discount, and a lead all of its campaign", async () => {
  const { api, client } = await setUp();
  await makeCode();
  await order(client, "hours-2", { method: "invoice", code: "SPRING" });
  const [line] = (await api.get("/invoices")).data[0].lines;
  expect(line.discountCode).toBe("SPRING");
  expect(line.discountCents).toBeGreaterThan(0);
  expect(line.netCents + line.discountCents).toBe(30_000);

  const { id, changedAt } = await api.add("/leads", LEAD);
  const source = { campaignSource: "newsletter", campaignMedium: "email" };
  await db.lead.update({ where: { id }, data: source });
  const lead = await api.get(`/leads/${id}`);
  expect(lead).toMatchObject(source);
  expect(lead.changedAt).not.toBe(changedAt);
});

test("a closed client's payments are still found by its id", async () => {
  const { api, owner, client } = await setUp();
  await transfer(await invoice(client, [fee(100)]));
  await deleteUser({ actor: asStaff(owner), userId: client.id });
  expect((await api.get(`/payments?client=${client.clientId}`)).data).toHaveLength(1);
});

test("quotes, card purchases and unfinished checkouts are no invoices, and staff are no clients", async () => {
  const stripe = await freshShop();
  const { api, client } = await setUp(async () => undefined);
  const bought = await buy(client, "hours-2", { stripe });
  await order(client, "hours-2");
  const quoteId = await invoice(client, [fee(100)], { intent: "draft" });
  expect(idsIn(await api.get("/invoices"))).toEqual([quoteId]);
  await db.quote.create({ data: { orderId: quoteId, expiresOn: "2099-01-01" } });

  expect(await api.get("/invoices")).toEqual({ data: [], next: null });
  expect((await api.ask("GET", `/invoices/${quoteId}`)).status).toBe(404);
  expect((await api.get(`/payments?client=${client.email}`)).data).toMatchObject([
    { orderId: bought.id, method: "stripe" },
  ]);
  expect((await api.get("/clients")).data).toMatchObject([{ id: client.id, owedCents: 0 }]);
});

describe("roles", () => {
  test.each([
    ["consultant", /invoices|payments|POST \/clients/],
    ["bookkeeper", /tickets|replies|leads|POST \/(clients|time)/],
  ] as const)("a %s's key is refused just what the role is", async (role, refused) => {
    const api = (await setUp()).withKey(await makeKey(role));
    for (const { method, path } of ENDPOINTS) {
      const address = path.replace("{id}", "made-up");
      const { status } = await (method === "GET"
        ? api.ask(method, address)
        : api.post(address, {}));
      expect.soft(status === 403, `${method} ${path}`).toBe(refused.test(`${method} ${path}`));
    }
  });

  test("a consultant sees no money, not even when it arrives, and a bookkeeper no ticket", async () => {
    const { withKey, api, client, work } = await setUp();
    const [consultant, bookkeeper] = [
      withKey(await makeKey("consultant")),
      withKey(await makeKey("bookkeeper")),
    ];
    await buy(client, "hours-2");
    await consultant.add("/time", work);
    const orderId = await invoice(client, [fee(50_000)]);
    const seen = [await consultant.get("/clients"), await consultant.get("/time")];
    expect(JSON.stringify(seen)).not.toMatch(/cents|currency|billing/i);

    await transfer(orderId);
    expect(await consultant.get("/clients")).toEqual(seen[0]);
    expect((await api.get("/time")).data[0]).toHaveProperty("ticketId");
    expect((await bookkeeper.get("/time")).data[0]).not.toHaveProperty("ticketId");
  });

  test("a consultant cannot tell from a call's changedAt when its bill was paid", async () => {
    const { withKey, client } = await setUp();
    const consultant = withKey(await makeKey("consultant"));
    const terms = { client: client.id, service: "web-development", minutes: 60, priceCents: 9000 };
    const actor = SYSTEM;
    const call = { actor, sessionId: await createAfterwardsSession({ actor, ...terms }) };
    await startTimer(call);
    elapse(30);
    await stopTimer(call);
    const before = await consultant.get("/time");
    expect(before.data).toMatchObject([{ invoicedMinutes: 30 }]);

    await transfer((await db.order.findFirstOrThrow({ where: { origin: "session" } })).id);
    expect(await consultant.get("/time")).toEqual(before);
  });

  test("with several staff, a key logs time only for somebody whom it may", async () => {
    const { withKey, api, owner, work } = await setUp();
    const kim = await makeAdmin({ staffRole: "consultant" });
    expect(fieldsAtFault(await api.post("/time", work))).toEqual(["staff"]);
    expect(await api.add("/time", { ...work, staff: kim.email })).toMatchObject({
      staffId: kim.id,
    });

    const nobodys = withKey(await makeKey("consultant"));
    expect((await nobodys.post("/time", { ...work, staff: kim.email })).status).toBe(403);
    const kims = withKey(await makeKey("consultant", kim.email));
    expect(await kims.add("/time", work)).toMatchObject({ staffId: kim.id });
    expect((await kims.post("/time", { ...work, staff: owner.id })).status).toBe(403);

    await db.user.update({ where: { id: kim.id }, data: { isDisabled: true } });
    expect((await kims.ask("GET", "/clients")).status).toBe(401);
  });
});

test("a refusal names the fields at fault, and makes nothing", async () => {
  const { api, client, work } = await setUp();
  const other = await makeClient();
  const ticket = await api.add("/tickets", {
    client: other.id,
    subject: "Hi",
    description: "Hello",
  });
  const lines = (line: object) => ({
    client: client.id,
    lines: [{ description: "Fee", unitPrice: "5" }, line],
  });
  const cases: [string, unknown, string[]][] = [
    ["/time", {}, ["client", "duration"]],
    ["/time", { ...work, notes: "x", notCharged: "yes" }, ["notCharged", "notes"]],
    ["/time", { ...work, duration: 90 }, ["duration"]],
    ["/time", { ...work, service: undefined }, ["service"]],
    ["/time", { ...work, date: "3/4/2026" }, ["date"]],
    ["/time", { ...work, date: "2999-01-01" }, ["date"]],
    ["/time", { ...work, client: "nobody@example.com" }, ["client"]],
    ["/time", { ...work, ticket: ticket.id }, ["ticket"]],
    ["/time", [work], []],
    ["/invoices", lines({}), ["lines[1].description"]],
    ["/invoices", lines({ description: "Fee" }), ["lines[1].unitPrice"]],
    ["/invoices", lines({ description: "Fee", unitPriceCents: 1.5 }), ["lines[1].unitPriceCents"]],
    [
      "/invoices",
      lines({ description: "Fee", unitPrice: 1, unitPriceCents: 100 }),
      ["lines[1].unitPrice"],
    ],
    ["/invoices", lines({ description: "Fee", unitPrice: 1, tax: "VAT" }), ["lines[1].tax"]],
    ["/invoices", { ...lines({ description: "Fee", unitPrice: 1 }), intent: "issue" }, ["intent"]],
    ["/clients", { ...LEAD, email: client.email }, ["email"]],
    ["/clients", { ...LEAD, staffRole: "owner" }, ["staffRole"]],
    ["/leads", { ...LEAD, email: "lena", phone: "1" }, ["email", "phone"]],
    ["/leads", { ...LEAD, serviceCategory: "boats" }, ["serviceCategory"]],
    ["/tickets", { client: client.id, subject: " ", description: "x" }, ["subject"]],
  ];
  const events = await db.event.count();
  for (const [path, body, fields] of cases) {
    const answer = await api.post(path, body);
    expect
      .soft([answer.status, fieldsAtFault(answer)], JSON.stringify(answer.body))
      .toEqual([400, fields]);
  }
  expect(await db.event.count()).toBe(events);

  for (const query of [
    "limit=0",
    "limit=x",
    "limit=1&limit=2",
    "cursor=x",
    "changedSince=2027-03-12T09:30",
    "since=2027-01-01",
    "client=",
  ]) {
    const answer = await api.ask("GET", `/time?${query}`);
    expect.soft([answer.status, fieldsAtFault(answer)]).toEqual([400, [query.split("=")[0]]]);
  }
});

test("a ticket for a company goes to the person named, or else its first manager", async () => {
  const { api, client } = await setUp();
  const member = await makeColleague(client, "member");
  const ticket = { subject: "Hi", description: "Hello" };
  expect((await api.add("/tickets", { ...ticket, client: member.email })).personId).toBe(member.id);
  expect((await api.add("/tickets", { ...ticket, client: client.clientId })).personId).toBe(
    client.id,
  );
});

test.each(["", "&changedSince=2000-01-01"])(
  "inserts and deletions shift no page (%s)",
  async (filter) => {
    const { api } = await setUp();
    const before = [];
    for (let count = 0; count < 7; count += 1) before.push((await api.add("/leads", LEAD)).id);

    let page = await api.get(`/leads?limit=3${filter}`);
    const seen = idsIn(page);
    while (page.next) {
      await api.add("/leads", LEAD);
      await db.lead.delete({ where: { id: seen.at(-1) } });
      page = await api.get(`/leads?limit=3${filter}&cursor=${page.next}`);
      seen.push(...idsIn(page));
    }
    expect(filter ? seen.slice(0, 7) : seen.toReversed()).toEqual(before);
    expect(new Set(seen).size).toBe(seen.length);
  },
);

test("a list makes as many queries for a hundred records as for one", async () => {
  const { api, owner } = await setUp();
  seedAgency({ clients: 110, orders: 300, tickets: 110 });
  seedDeskWork([owner.id], { clients: 10, days: 10 });
  const key = await makeKey("owner");
  const headers = { Authorization: `Bearer ${key}` };
  await checkKey(key);
  for (const list of LISTS) {
    const counts = [];
    for (const limit of [1, 100]) {
      let count = 0;
      const countOne = () => (count += 1);
      queryChannel.subscribe(countOne);
      await sendInProcess(`/api/v1/${list}?limit=${limit}`, { headers });
      queryChannel.unsubscribe(countOne);
      counts.push(count);
    }
    // A query for related rows is skipped when there are none.
    expect.soft(counts[1]! - counts[0]!, list).toBeLessThanOrEqual(2);
    expect.soft(counts[1], list).toBeLessThanOrEqual(10);
  }
  expect((await api.get("/clients?limit=100")).data).toHaveLength(100);
});

describe("Idempotency-Key", () => {
  const once = { "Idempotency-Key": "entry-1" };

  test("acts once for requests at the same moment, and repeats the first answer", async () => {
    const { api, withKey, client, work } = await setUp();
    const answers = await Promise.all([1, 2, 3, 4].map(() => api.post("/time", work, once)));
    await db.user.updateMany({ data: { lastName: "Renamed" } });
    const { duration, service } = work;
    answers.push(await api.post("/time", { duration, service, client: client.email }, once));

    for (const { status, body } of answers) expect([status, body]).toEqual([201, answers[0]!.body]);
    expect(answers.filter(({ headers }) => !headers.has("Idempotent-Replayed"))).toHaveLength(1);
    expect((await api.post("/time", { ...work, duration: 2 }, once)).status).toBe(422);
    expect((await api.post("/leads", LEAD, once)).status).toBe(422);
    expect(await db.consultingSession.count()).toBe(1);

    await withKey(await makeKey("owner")).post("/time", work, once);
    expect(await db.consultingSession.count()).toBe(2);
  });

  test("is not used up by a refusal, survives a lost answer, and lapses after a day", async () => {
    const { api, work } = await setUp();
    expect((await api.post("/time", { ...work, duration: "soon" }, once)).status).toBe(400);
    const first = await api.post("/time", work, once);
    await db.apiRequest.updateMany({ data: { answer: Prisma.DbNull } });
    expect((await api.post("/time", work, once)).body).toEqual(first.body);

    setClock(fromNow(DAY_MS + 1000));
    expect((await api.post("/leads", LEAD, once)).body).toMatchObject(LEAD);
    setClock(fromNow(DAY_MS + 1000));
    await forgetOldRequests();
    expect(await db.apiRequest.count()).toBe(0);
  });

  test("keeps nothing of a person who has been erased", async () => {
    const { api, owner } = await setUp();
    const { body } = await api.post("/clients", LEAD, once);
    await deleteUser({ actor: asStaff(owner), userId: body.id });
    expect(JSON.stringify(await db.apiRequest.findMany())).not.toContain("Ortiz");
    expect((await api.post("/clients", LEAD, once)).status).toBe(404);
    expect(idsIn(await api.get("/clients/removed"))).toContain(body.id);
  });
});

test("maintenance holds a key, and a failure is a problem too", async () => {
  const { api } = await setUp();
  await configure("maintenance", { enabled: true });
  const held = await api.post("/leads", LEAD);
  expect([held.status, held.headers.get("Retry-After")]).toEqual([503, "60"]);

  await configure("maintenance", { enabled: false });
  await db.$executeRaw`ALTER TABLE "Lead" RENAME TO "Gone"`;
  expect((await api.ask("GET", "/leads")).body).toMatchObject({
    status: 500,
    detail: "The server failed: its log has the cause.",
  });
});

describe("keys", () => {
  test("only an owner makes one, a repeated form makes no second, and only its hash is kept", async () => {
    await freshDatabase();
    const key = { name: "Script", role: "owner" } as const;
    const bookkeeper = asStaff(await makeAdmin({ staffRole: "bookkeeper" }));
    await expect(createApiKey({ actor: bookkeeper, ...key })).rejects.toThrow("does not allow");

    const actor = { ...SYSTEM, submissionKey: "form" };
    const secret = await createApiKey({ actor, ...key });
    await expect(createApiKey({ actor, ...key })).rejects.toThrow("cannot be shown again");
    const stored = [
      await db.apiKey.findMany(),
      await db.auditEvent.findMany(),
      await db.formSubmission.findMany(),
    ];
    expect(stored[0]).toHaveLength(1);
    expect(JSON.stringify(stored)).not.toContain(secret.slice(4, -4));
  });

  test("a restore with nothing to compare with revokes every key", async () => {
    const { api } = await setUp();
    const restore = await backUp();
    await closeData();
    fs.rmSync(databaseFile());
    await restore();
    expect((await api.ask("GET", "/clients")).body.detail).toContain("revoked");
  });

  test("a restore brings no revoked key back, and reports what it undid", async () => {
    const { api, withKey, client } = await setUp();
    const leaked = await makeKey("bookkeeper");
    const restore = await backUp();
    const { id } = await db.apiKey.findFirstOrThrow({ where: { role: "bookkeeper" } });
    await revokeApiKey({ actor: SYSTEM, id });
    const lost = await api.add("/leads", LEAD);

    await restore();
    expect((await withKey(leaked).ask("GET", "/clients")).body.detail).toContain("revoked");
    expect(idsIn(await api.get(`/leads/removed?changedSince=${lost.changedAt}`))).toEqual([
      lost.id,
    ]);
    expect(idsIn(await api.get(`/clients?changedSince=${lost.changedAt}`))).toEqual([client.id]);
  });
});
