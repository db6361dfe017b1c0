import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { hashNewPassword } from "~/domain/accounts/passwords.server";
import { register } from "~/domain/accounts/register.server";
import { findViewer, startSignIn } from "~/domain/accounts/sign-ins.server";
import { freeSlots } from "~/domain/calendars/free-time.server";
import { ratesOf, soldServices } from "~/domain/catalog/store.server";
import { deductMinutes } from "~/domain/ledger/adjust-lot.server";
import { mailAgency } from "~/domain/mail/outbox.server";
import { paymentMethods } from "~/domain/orders/create.server";
import { bookSession } from "~/domain/scheduling/book.server";
import { saveSettings, setMaintenance, setTimeouts } from "~/domain/settings-page/save.server";
import { settingsSchema } from "~/domain/settings-page/schemas.server";
import { loadSettings, settings, siteUrl } from "~/domain/settings/store.server";
import { openData } from "~/domain/system/open-data.server";
import { DAY_MS, fromNow, setClock } from "~/platform/clock";
import { closeDatabase, db, transact } from "~/platform/db/client.server";
import { buy, makeClient, order, PASSWORD } from "../../sandbox/samples/factories";
import { freshDatabase, freshShop } from "../support/domain";
import { settingsForm } from "../support/settings-form";

function save(changes: Record<string, string>, testMode = false): Promise<void> {
  const form = settingsSchema.parse(settingsForm(changes));
  return saveSettings({ actor: SYSTEM, form, testMode });
}

function problems(changes: Record<string, string>): string[] {
  const { error } = settingsSchema.safeParse(settingsForm(changes));
  return error?.issues.map(({ message }) => message) ?? [];
}

async function priceOf(orderId: string): Promise<number> {
  return (await db.order.findUniqueOrThrow({ where: { id: orderId } })).priceCents;
}

test("a new rate prices new orders, and existing orders keep their price", async () => {
  await freshDatabase();
  const client = await makeClient();
  const earlier = await order(client, "hours-2");

  await save({ "web-development": " $1,200.50 " });

  expect(await priceOf(await order(client, "hours-2"))).toBe(240_100);
  expect(await priceOf(earlier)).toBe(30_000);
  expect(await priceOf(await order(client, "hours-1", { service: "crm-solutions" }))).toBe(15_000);
});

test("a rate that gives a price Stripe would refuse is explained", async () => {
  await freshDatabase();
  expect(problems({ "web-development": "1.97" })).toEqual([
    "At that Web Development rate the 15 Minute Session would cost $0.49, and Stripe takes no payment under $0.50",
  ]);
  expect(problems({ "crm-solutions": "31250" })).toEqual([
    "At that CRM Solutions rate the Enterprise Package would cost $1,000,000.00, and Stripe takes no payment over $999,999.99",
  ]);
  expect(problems({ "web-development": "1.98", "crm-solutions": "31249.99" })).toEqual([]);
  for (const typed of ["", "abc", "-5"]) {
    expect(problems({ "ai-integration": typed })).toEqual([
      "AI Integration rate must be an amount such as 150 or 1,200.50",
    ]);
  }
});

test("test mode refuses a change of rates, and lets the rest be saved", async () => {
  await freshDatabase();
  await expect(save({ siteName: "Other", "web-development": "99" }, true)).rejects.toThrow(
    "Rates cannot be changed while test mode is on.",
  );
  expect(settings().site.name).toBe("Hourbank");

  await save({ siteName: "Other" }, true);
  expect(settings().site.name).toBe("Other");
  expect(ratesOf(soldServices())).toMatchObject({ "web-development": 15_000 });
});

test("billing details and instructions go on new invoices only", async () => {
  await freshDatabase();
  const client = await makeClient();
  await order(client, "hours-1");

  await save({
    legalName: "Example LLC",
    taxId: "12-3456789",
    billingAddress: "1 Main St\r\nRaleigh",
    invoiceInstructions: "Pay to account 42.",
  });
  await order(client, "hours-2");

  const [before, after] = await db.billingDocument.findMany({ orderBy: { number: "asc" } });
  expect(before?.seller).toMatchObject({ name: "Hourbank", taxId: null });
  expect(after?.seller).toMatchObject({
    name: "Example LLC",
    taxId: "12-3456789",
    address: "1 Main St\nRaleigh",
  });
  const mail = await db.mail.findFirstOrThrow({ orderBy: { id: "desc" } });
  expect(mail.content).toMatchObject({
    paragraphs: ["The invoice is attached.", "Pay to account 42."],
  });
});

test("invoices can be offered beside Stripe", async () => {
  await freshShop();
  expect(paymentMethods()).toEqual(["stripe"]);
  await save({ offerInvoice: "on" });
  expect(paymentMethods()).toEqual(["stripe", "invoice"]);
});

test("notices go to the admin address", async () => {
  await freshDatabase();
  await save({ adminEmail: " Owner@Example.com " });
  await transact((tx) => mailAgency(tx, { subject: "Hi", heading: "Hi", paragraphs: [] }));
  expect((await db.mail.findFirstOrThrow()).recipient).toBe("owner@example.com");
});

test("the site URL is the base of links, unless APP_URL is set", async () => {
  await freshDatabase();
  await save({ siteUrl: "Agency.Example.com/" });
  expect(siteUrl("/consult")).toBe("https://agency.example.com/consult");
  for (const typed of ["https://example.com/shop", "ftp://example.com", "not a url"]) {
    expect(problems({ siteUrl: typed })).toEqual([expect.stringContaining("Site URL must be")]);
  }

  await freshDatabase({ APP_URL: "https://fixed.example.com" });
  await save({ siteUrl: "https://other.example.com" });
  expect(siteUrl()).toBe("https://fixed.example.com");
  expect(settings().site.url).toBeNull();
});

test("the business time zone moves the opening hours", async () => {
  await freshDatabase();
  setClock("2027-03-01T00:00:00Z");
  const within = { startsAt: fromNow(2 * DAY_MS), endsAt: fromNow(3 * DAY_MS) };
  const firstSlot = async () => (await freeSlots(db, { within, minutes: 30, isAdmin: false }))[0];
  expect(await firstSlot()).toEqual(new Date("2027-03-03T14:00:00Z"));

  await save({ timeZone: "Europe/Berlin" });
  expect(await firstSlot()).toEqual(new Date("2027-03-03T08:00:00Z"));
});

test("the maximum session length limits a booking", async () => {
  await freshDatabase();
  const client = await makeClient();
  await buy(client, "hours-2");
  const purse = { clientId: client.id, service: "web-development", isTest: false };
  const booking = { ...purse, actor: SYSTEM, startsAt: fromNow(DAY_MS) };
  await expect(bookSession({ ...booking, minutes: 90 })).rejects.toThrow("1 to 60 minutes");

  await save({ maxSessionLength: "90" });
  await bookSession({ ...booking, minutes: 90 });
  expect((await db.lot.findFirstOrThrow()).reservedMinutes).toBe(90);
});

test("the low-balance mail goes at the mark that is set", async () => {
  await freshDatabase();
  await buy(await makeClient(), "hours-4");
  const deduction = { actor: SYSTEM, lotId: (await db.lot.findFirstOrThrow()).id, minutes: 30 };
  const warnings = () => db.mail.count({ where: { subject: { contains: "running low" } } });
  await deductMinutes(deduction);
  expect(await warnings()).toBe(0);

  await save({ lowBalanceMinutes: "200" });
  await deductMinutes(deduction);
  expect(await warnings()).toBe(1);
});

test("registrations can be closed and opened again", async () => {
  await freshDatabase();
  const signUp = { email: "new@example.com", password: PASSWORD, firstName: "A", lastName: "B" };
  const attempt = () => register(SYSTEM, { ...signUp, phone: null, company: null });

  await save({ enableRegistrations: "" });
  await expect(attempt()).rejects.toThrow("New accounts are not being accepted");
  await save({ enableRegistrations: "on" });
  await attempt();
  expect(await db.user.count()).toBe(1);
});

test("the minimum password length can be raised, but not lowered below six", async () => {
  await freshDatabase();
  await save({ minPasswordLength: "20" });
  await expect(hashNewPassword(PASSWORD)).rejects.toThrow("at least 20 characters long");
  expect(problems({ minPasswordLength: "5" })).toEqual([
    "Minimum password length must be a whole number from 6 to 64",
  ]);
});

test("the idle and absolute limits end sign-ins, and raising them revives none", async () => {
  await freshDatabase();
  setClock("2027-03-01T09:00:00Z");
  const { id } = await makeClient();
  const device = { userAgent: "", address: "127.0.0.1" };
  const [idle, busy] = [await startSignIn(id, device), await startSignIn(id, device)];
  await setTimeouts(SYSTEM, { idleMinutes: 30, absoluteHours: 1 });

  for (const time of ["09:25", "09:50"]) {
    setClock(`2027-03-01T${time}:00Z`);
    expect(await findViewer(busy.token)).not.toBeNull();
  }
  expect(await findViewer(idle.token)).toBeNull();
  setClock("2027-03-01T10:00:00Z");
  expect(await findViewer(busy.token)).toBeNull();

  await setTimeouts(SYSTEM, { idleMinutes: 600, absoluteHours: 24 });
  expect([await findViewer(idle.token), await findViewer(busy.token)]).toEqual([null, null]);
});

test("a save is audited for each section that it changed, and outlives a restart", async () => {
  await freshDatabase();
  const actor = { kind: "staff", role: "owner", id: "1", label: "owner@example.com" } as const;
  const form = settingsSchema.parse(settingsForm({ phone: "555-0199" }));
  await saveSettings({ actor, form, testMode: false });

  expect(await db.auditEvent.findMany()).toMatchObject([
    {
      actorLabel: "owner@example.com",
      before: { phone: "(919) 555-0100" },
      after: { phone: "555-0199" },
    },
  ]);
  await openData();
  expect(settings().site.phone).toBe("555-0199");
});

test("maintenance mode holds while the settings cannot be read", async () => {
  await freshDatabase();
  await setMaintenance(SYSTEM, true);
  await closeDatabase();

  await expect(loadSettings()).rejects.toThrow("The database is not open.");
  expect(settings().maintenance.enabled).toBe(true);
});
