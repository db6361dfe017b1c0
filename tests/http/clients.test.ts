import { beforeAll, expect, test } from "vitest";
import { asPerson, SYSTEM } from "~/domain/access/principal";
import { setOwnRates } from "~/domain/clients/settings.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { openTicket } from "~/domain/tickets/write.server";
import { db } from "~/platform/db/client.server";
import {
  buy,
  makeAdmin,
  makeClient,
  makeColleague,
  orderByInvoice,
} from "../../sandbox/samples/factories";
import { HttpClient } from "../../sandbox/site/http";
import type { Site } from "../../sandbox/site/site";
import { sharedSite } from "../support/domain";

const service = "web-development";
let site: Site;
let owner: HttpClient;

sharedSite((shared) => (site = shared));
beforeAll(async () => {
  owner = await HttpClient.signedIn(site, await makeAdmin());
});

const bodyOf = async (who: HttpClient, path: string) => (await who.fetch(path)).text();

test("an owner sets up a client, works for it and merges it", async () => {
  const [client, other, consultant] = [
    await makeClient(),
    await makeClient(),
    await makeAdmin({ staffRole: "consultant" }),
  ];
  const colleague = await makeColleague(client, "member");
  const { clientId } = client;
  await db.calendar.upsert({
    where: { userId: consultant.id },
    create: { userId: consultant.id, weeklyHours: [] },
    update: { isBookable: true },
  });
  const page = `/admin/clients/${clientId}`;
  const work = { service, minutes: "20", note: "Audit" };
  const posts: [string, Record<string, string>, number][] = [
    [page, { intent: "notes", notes: "Prefers mornings" }, 303],
    [page, { intent: "billing", billingTaxId: "DE123" }, 303],
    [page, { intent: "terms", termsDays: "14" }, 303],
    [page, { intent: "terms", termsDays: "soon" }, 400],
    [page, { intent: "rates", [service]: "93" }, 303],
    [page, { intent: "rates", [service]: "0.10" }, 400],
    [page, { intent: "consultant", consultantId: consultant.id }, 303],
    [page, { intent: "consultant", consultantId: other.id }, 400],
    [`${page}/ticket`, { personId: colleague.id, subject: "Access", description: "Please" }, 303],
    ["/admin/sessions/grant", { client: clientId, service, minutes: "60" }, 303],
    ["/admin/sessions/log", { client: colleague.email.toUpperCase(), ...work }, 303],
    ["/admin/sessions/log", { email: client.email, ...work }, 303],
    ["/admin/sessions/log", { client: "nobody", ...work }, 400],
    ["/admin/sessions/log", work, 400],
  ];
  for (const [path, fields, status] of posts) {
    expect((await owner.post(path, fields)).status, JSON.stringify(fields)).toBe(status);
  }
  expect(await db.client.findUnique({ where: { id: clientId } })).toMatchObject({
    notes: "Prefers mornings",
    billingTaxId: "DE123",
    termsDays: 14,
    consultantId: consultant.id,
  });
  expect(await owner.read(`${page}?tab=statement`)).toContain("Audit");
  expect(await bodyOf(owner, `${page}/statement.csv`)).toContain("Audit,-20,20");
  expect(await bodyOf(owner, `${page}/statement.pdf`)).toMatch(/^%PDF/);

  const buyer = await HttpClient.signedIn(site, client);
  for (const path of ["/", "/consult"]) {
    expect(await buyer.read(path)).toContain("$93");
    expect(await new HttpClient(site).read(path)).not.toContain("$93");
  }

  const preview = await bodyOf(owner, `${page}/merge?into=${other.clientId}`);
  const version = /name="version" value="([^"]+)"/.exec(preview)![1]!;
  const merge = {
    intoId: other.clientId,
    version,
    managersBecome: "member",
    formKey: /name="formKey" value="([^"]+)"/.exec(preview)![1]!,
  };
  const clicks = await Promise.all([
    owner.post(`${page}/merge`, merge),
    owner.post(`${page}/merge`, merge),
  ]);
  for (const answer of [...clicks, await owner.fetch(page)]) {
    expect(answer.headers.get("Location")).toBe(`/admin/clients/${other.clientId}`);
  }
  expect(await checkIntegrity()).toEqual([]);
});

test("a client's pages hold only what the role may see", async () => {
  const client = await makeClient({ billingTaxId: "TAX-SECRET" });
  const { clientId } = client;
  await setOwnRates({ actor: SYSTEM, clientId, rates: { [service]: 77_700 } });
  await buy(client, "minutes-60");
  await orderByInvoice(client, "hours-1");
  await openTicket({
    actor: asPerson(client),
    service,
    priority: "low",
    subject: "TICKET-SECRET",
    description: "Please",
  });
  const page = `/admin/clients/${clientId}`;
  async function allSeenBy(who: HttpClient) {
    const paths = [
      "/admin/clients",
      page,
      `${page}?tab=statement`,
      `${page}?tab=billing`,
      `/admin/search?q=${client.email}`,
    ];
    return (await Promise.all(paths.map((path) => bodyOf(who, path)))).join();
  }
  const secrets = [/:77700\b|\$777/, /TAX-SECRET/, /TICKET-SECRET/];
  for (const [staffRole, sees] of [
    ["consultant", [false, false, true]],
    ["bookkeeper", [true, true, false]],
  ] as const) {
    const seen = await allSeenBy(await HttpClient.signedIn(site, await makeAdmin({ staffRole })));
    expect(
      secrets.map((secret) => secret.test(seen)),
      staffRole,
    ).toEqual(sees);
  }
});

test("an owner adds a company or a person, invited or not, and each address once", async () => {
  const add = (email: string, more: Record<string, string> = {}) =>
    owner.post("/admin/clients/new", { firstName: "Test", lastName: "Person", email, ...more });
  const added = (email: string) =>
    db.user.findUniqueOrThrow({ where: { email }, include: { client: true, mails: true } });

  await add(" Firm@Example.com", { company: "Kestrel Labs", invite: "on" });
  expect(await added("firm@example.com")).toMatchObject({
    clientRole: "manager",
    client: { name: "Kestrel Labs" },
    mails: [{}],
  });
  expect(await owner.read("/admin/clients?q=kestrel")).toContain("Kestrel Labs");
  await add("alone@example.com");
  expect(await added("alone@example.com")).toMatchObject({ client: { name: null }, mails: [] });

  const refused = await add("firm@example.com");
  expect(refused.status).toBe(400);
  expect(await refused.text()).toContain("already exists");
});
