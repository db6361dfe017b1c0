/** Outside programs rely on these routes and field names, and send no other field. */
import { afterAll, beforeAll, expect, test } from "vitest";
import { freeSlots } from "~/domain/calendars/free-time.server";
import { DAY_MS, fromNow } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { buy, makeAdmin, makeClient, PASSWORD } from "../../sandbox/samples/factories";
import { INQUIRY } from "../../sandbox/samples/inquiry";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { type Site, startSite } from "../../sandbox/site/site";

let site: Site;
beforeAll(async () => {
  site = await startSite({ env: { STRIPE_SECRET_KEY: "", STRIPE_WEBHOOK_SECRET: "" } });
});
afterAll(() => site.close());

async function accepted(who: HttpClient, path: string, fields = {}): Promise<string> {
  const response = await who.post(path, fields);
  expect(response.status, path).toBe(303);
  return response.headers.get("Location") ?? "";
}

test("a program signs up, out and in, asks for a reset and sends an inquiry", async () => {
  const program = new HttpClient(site);
  const credentials = { email: "program@example.com", password: PASSWORD };
  await accepted(program, "/signup", { ...credentials, firstName: "Test", lastName: "Program" });
  await accepted(program, "/logout");
  expect((await program.fetch("/consultant")).status).toBe(401);
  await accepted(program, "/login", credentials);
  expect(await program.read("/consultant")).toContain("Welcome, Test.");

  await accepted(program, "/forgot-password", { email: credentials.email });
  await site.mailTo(credentials.email, /password/i);
  await accepted(program, "/contact", INQUIRY);
  const admin = await HttpClient.signedIn(site, await makeAdmin());
  expect(await admin.read("/admin/leads")).toContain(INQUIRY.email);
});

test.each([
  ["/consult?service=web-development&type=minutes", "minutes-30", "$75.00"],
  ["/consult", "hours-2", "$300.00"],
  ["/consult", "package-starter", "$712.50"],
  ["/consultant/quick-order", "quick-30", "$75.00"],
])("%s sells %s for %s", async (path, product, price) => {
  const client = await HttpClient.signedIn(site, await makeClient());
  const order = await accepted(client, path, { service: "web-development", product });
  expect(await client.read(order)).toContain(`${price} to pay`);
});

test("a subject and a description make a ticket, but the form needs its service", async () => {
  const client = await HttpClient.signedIn(site, await makeClient());
  const fields = { subject: "Slow checkout", description: "It takes a minute." };
  const ticket = await accepted(client, "/consultant/support/new", fields);
  expect(await client.read(ticket)).toMatch(/Slow checkout.*General Support.*It takes a minute/);

  const unchosen = { ...fields, category: "", service: "" };
  const refused = await client.post("/consultant/support/new", unchosen);
  expect(refused.status).toBe(400);
  expect(await textOf(refused)).toMatch(/category is required.*service is required/);
});

test("a start time books a session", async () => {
  const user = await makeClient();
  await buy(user, "minutes-30");
  const where = { clientId: user.id };
  const { id } = await db.consultingSession.findFirstOrThrow({ where });
  const within = { startsAt: fromNow(2 * DAY_MS), endsAt: fromNow(9 * DAY_MS) };
  const [startsAt] = await freeSlots(db, { within, minutes: 30, isAdmin: false });

  const client = await HttpClient.signedIn(site, user);
  await accepted(client, `/consultant/book?session=${id}`, { startsAt: startsAt!.toISOString() });
  expect(await db.consultingSession.findFirst({ where })).toMatchObject({ startsAt });
});
