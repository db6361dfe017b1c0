import { afterAll, beforeAll, expect, test } from "vitest";
import { db } from "~/platform/db/client.server";
import { buy, makeAdmin, makeClient, order, PASSWORD } from "../../sandbox/samples/factories";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { type Site, startSite } from "../../sandbox/site/site";
import { spendMinutes } from "../support/history";
import { pdfText } from "../support/pdf";

const PAGES = [
  "",
  "quick-order",
  "sessions",
  "hours",
  "analytics",
  "billing",
  "settings",
  "support",
];
const CLIENT_PATHS = {
  "/client": "/consultant",
  "/client/tickets": "/consultant/support",
  "/client/sessions": "/consultant/sessions",
  "/client/settings": "/consultant/settings",
};

let site: Site;
beforeAll(async () => {
  site = await startSite({ env: { STRIPE_SECRET_KEY: "", STRIPE_WEBHOOK_SECRET: "" } });
});
afterAll(() => site.close());

async function redirectOf(browser: HttpClient, path: string): Promise<string | null> {
  return (await browser.fetch(path)).headers.get("Location");
}

test("a visitor gets Access Required under /consultant, and the login page under /client", async () => {
  const visitor = new HttpClient(site);
  for (const page of PAGES) {
    const response = await visitor.fetch(`/consultant/${page}`);
    expect(response.status, page).toBe(401);
    const text = await textOf(response);
    expect(text).toMatch(/Access Required.*Sign In/);
    expect(text).not.toContain("Manage your services");
  }
  for (const path of Object.keys(CLIENT_PATHS)) {
    expect(await redirectOf(visitor, path)).toMatch(/^\/client\/login/);
  }
  const login = await visitor.read("/client/login");
  expect(login).toContain("Client Portal Sign in to manage your projects");
  expect(login).toContain("Need an account? Contact us to get started.");
  expect((await visitor.fetch("/client/nothing")).status).toBe(404);
});

test("/client leads a client into the portal, and an admin to the panel", async () => {
  const client = new HttpClient(site);
  const { email } = await makeClient();
  const signIn = await client.post("/client/login", { email, password: PASSWORD });
  expect(signIn.headers.get("Location")).toBe("/client");
  const admin = await HttpClient.signedIn(site, await makeAdmin());

  for (const [path, target] of Object.entries({ ...CLIENT_PATHS, "/client/login": "/client" })) {
    expect(await redirectOf(client, path)).toBe(target);
    expect(await redirectOf(admin, path)).toBe("/admin");
  }
});

test("a new client's pages have the sidebar, and say what to do next", async () => {
  const client = await HttpClient.signedIn(site, await makeClient());
  for (const page of PAGES) {
    const response = await client.fetch(`/consultant/${page}`);
    expect(response.status, page).toBe(200);
    expect(await textOf(response)).toMatch(
      /Client Portal Manage your services .*Main Dashboard Sessions .*Analytics Account .*Settings Support/,
    );
  }
  for (const page of ["", "hours", "hours/purchases", "billing", "analytics"]) {
    expect(await client.read(`/consultant/${page}`), page).toContain("Buy Consulting Time");
  }
});

test("Start Session is offered only while minutes are available", async () => {
  const user = await makeClient();
  const client = await HttpClient.signedIn(site, user);
  await buy(user, "hours-1");
  expect(await client.read("/consultant")).toMatch(/active 1h 0m available .*Start Session/);

  await spendMinutes(user, 60);
  const purchases = await client.read("/consultant/hours/purchases");
  expect(purchases).toContain("exhausted 0h 0m available 1h 0m of 1h 0m used");
  expect(purchases).not.toContain("Start Session");
});

test("Start Session and Schedule Call lead to the booking pages", async () => {
  const user = await makeClient();
  await buy(user, "hours-1");
  await buy(user, "minutes-30", { service: "ai-integration" });
  const client = await HttpClient.signedIn(site, user);
  const dashboard = await (await client.fetch("/consultant")).text();

  for (const [label, service] of [
    ["Start Session", "Web Development"],
    ["Schedule Call", "AI Integration"],
  ]) {
    const [, href] = new RegExp(`href="(/consultant/book[^"]+)"[^>]*>${label}`).exec(dashboard)!;
    expect(await client.read(href!)).toContain(service);
  }
});

test("downloads are named files that only their owner or an admin can have", async () => {
  const user = await makeClient({ firstName: "Zoë" });
  const orderId = await order(user, "hours-2");
  await buy(user, "hours-1");
  const invoice = await db.billingDocument.findFirstOrThrow({ where: { orderId } });
  const invoicePath = `/consultant/billing/documents/${invoice.id}`;
  const owner = await HttpClient.signedIn(site, user);

  for (const [path, fileName] of [
    [invoicePath, /^attachment; filename="invoice-INV-\d{5}\.pdf"$/],
    ["/consultant/hours/statement.pdf?from=1/2/2020", /"statement-from-2020-01-02\.pdf"/],
  ] as const) {
    const response = await owner.fetch(path);
    expect(response.headers.get("Content-Type")).toBe("application/pdf");
    expect(response.headers.get("Content-Disposition")).toMatch(fileName);
    expect(response.headers.get("Cache-Control")).toBe("no-store");
    expect(await pdfText(new Uint8Array(await response.arrayBuffer()))).toContain("Zoë Client");
  }

  const other = await HttpClient.signedIn(site, await makeClient());
  const admin = await HttpClient.signedIn(site, await makeAdmin());
  expect((await admin.fetch(invoicePath)).status).toBe(200);
  expect((await other.fetch(invoicePath)).status).toBe(404);
  expect((await other.fetch(`/consultant/billing/${orderId}`)).status).toBe(404);
  expect((await other.post(`/consultant/billing/${orderId}/cancel`)).status).toBe(404);

  const page = await owner.read(`/consultant/billing/${orderId}`);
  expect(page).toMatch(/\$300\.00 to pay .*Contact us for our bank details.*Invoice number: INV-/);
  expect(page).not.toContain("Pay Now");
});

test("dates that make no period are explained, on the page and for a download", async () => {
  const client = await HttpClient.signedIn(site, await makeClient());
  for (const path of ["hours", "hours/statement.csv", "hours/statement.pdf"]) {
    const response = await client.fetch(`/consultant/${path}?from=2027-03-06&to=2027-03-05`);
    expect(response.status).toBe(400);
    expect(await response.text()).toContain("The From date must not be after the To date.");
  }
});
