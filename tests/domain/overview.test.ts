import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { raiseFlag } from "~/domain/audit/flags.server";
import { createLot } from "~/domain/ledger/entries.server";
import { expireDueLots } from "~/domain/ledger/expiry.server";
import { syncDisputes } from "~/domain/refunds/disputes.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { attention } from "~/domain/reports/attention.server";
import { owedHours } from "~/domain/reports/hours/owed.server";
import { overview } from "~/domain/reports/overview.server";
import { revenueCents } from "~/domain/reports/revenue.server";
import { bookSession } from "~/domain/scheduling/book.server";
import { DAY_MS, fromNow, HOUR_MS, now, setClock } from "~/platform/clock";
import { db, transact, type User } from "~/platform/db/client.server";
import { buy, configure, makeClient, order } from "../../sandbox/samples/factories";
import { freshDatabase, freshShop } from "../support/domain";

function purseOf(client: User) {
  return { actor: SYSTEM, clientId: client.id, service: "web-development", isTest: false };
}

function bookHalfHour(client: User, startsAt: Date): Promise<string> {
  return bookSession({ ...purseOf(client), minutes: 30, startsAt });
}

async function monthsWithRevenue(): Promise<object> {
  const { revenueMonths } = (await overview(SYSTEM)).money!;
  const earning = revenueMonths.filter(({ values }) => Object.keys(values).length > 0);
  return Object.fromEntries(earning.map(({ label, values }) => [label, values]));
}

test("revenue is payments less refunds, without test orders, imports or unpaid orders", async () => {
  await freshDatabase();
  const [client, other] = [await makeClient(), await makeClient()];
  setClock("2027-02-10T12:00:00Z");
  await buy(client, "hours-2");
  const payment = await db.payment.findFirstOrThrow();
  await buy(other, "package-starter", { service: "ai-integration" });
  await buy(client, "hours-4", { testMode: true });
  await order(client, "hours-3");
  const opening = { source: "import", label: "Opening", reason: "Moved in" } as const;
  await transact((tx) =>
    createLot(tx, { ...purseOf(client), ...opening, minutes: 60, priceCents: 9900 }),
  );
  expect((await overview(SYSTEM)).money?.revenueCents).toBe(124_905);

  setClock("2027-03-10T12:00:00Z");
  await refundPayment({ actor: SYSTEM, paymentId: payment.id, amountCents: 7500 });

  expect(await overview(SYSTEM)).toMatchObject({
    money: { revenueCents: 117_405, paymentCount: 2 },
    counts: { users: 2 },
  });
  expect(await revenueCents(client.id)).toBe(22_500);
  expect(await monthsWithRevenue()).toEqual({
    "February 2027": { "web-development": 30_000, "ai-integration": 94_905 },
    "March 2027": { "web-development": -7500 },
  });
});

test("months follow the business time zone, and the chart moves on with the calendar", async () => {
  await freshDatabase();
  setClock("2027-03-01T03:00:00Z");
  await buy(await makeClient(), "hours-1");
  expect(await monthsWithRevenue()).toEqual({ "February 2027": { "web-development": 15_000 } });

  await configure("site", { timeZone: "Europe/Berlin" });
  expect(await monthsWithRevenue()).toEqual({ "March 2027": { "web-development": 15_000 } });

  setClock("2028-03-01T03:00:00Z");
  expect(await monthsWithRevenue()).toEqual({});
  expect((await overview(SYSTEM)).money?.revenueCents).toBe(15_000);
});

test("hours owed are real minutes not yet used, and only reserved ones outlive expiry", async () => {
  await freshDatabase();
  const client = await makeClient();
  await buy(client, "hours-2");
  await buy(client, "hours-4", { testMode: true });
  await bookHalfHour(client, fromNow(DAY_MS));
  expect(await owedHours()).toEqual([
    { service: "web-development", minutes: 120, reservedMinutes: 30, worthCents: 30_000 },
  ]);

  await db.lot.updateMany({ data: { expiresAt: now() } });
  expect(await owedHours()).toMatchObject([{ minutes: 30, worthCents: 7500 }]);
  await expireDueLots();
  expect(await db.lot.count({ where: { totalMinutes: 30 } })).toBe(1);
  expect(await owedHours()).toMatchObject([{ minutes: 30, worthCents: 7500 }]);
});

test("each kind of thing that waits for an admin is counted", async () => {
  const stripe = await freshShop();
  expect(new Set(Object.values(await attention(SYSTEM)))).toEqual(new Set([0]));

  const client = await makeClient();
  await buy(client, "hours-2");
  await bookHalfHour(client, fromNow(HOUR_MS));
  await bookHalfHour(client, fromNow(DAY_MS));
  await buy(client, "minutes-30");
  await order(client, "hours-1");
  const invoiced = await order(client, "hours-3");
  await db.order.update({ where: { id: invoiced }, data: { method: "invoice" } });

  const { id: orderId } = await buy(client, "hours-1", { stripe, service: "crm-solutions" });
  const { paymentIntentId } = await db.payment.findFirstOrThrow({ where: { orderId } });
  await stripe.openDispute(paymentIntentId!);
  await syncDisputes({ payment_intent: paymentIntentId! });
  await db.flag.deleteMany();
  for (const topic of ["payment", "calendar"] as const) {
    await transact((tx) => raiseFlag(tx, { key: topic, topic, message: "Look", path: "/admin" }));
  }

  const ticket = {
    clientId: client.id,
    personId: client.id,
    subject: "Help",
    description: "Help",
    service: "General",
  };
  const lead = { firstName: "Test", lastName: "Lead", email: "lead@example.com", phone: "5550100" };
  for (const isWaiting of [true, false]) {
    const createdAt = now();
    await db.ticket.create({
      data: { ...ticket, awaitsStaff: isWaiting, createdAt, updatedAt: createdAt },
    });
    await db.lead.create({
      data: { ...lead, serviceCategory: "", status: isWaiting ? "new" : "spam", createdAt },
    });
  }
  const [failed, delayed] = await db.mail.findMany();
  await db.mail.updateMany({ where: { id: { not: delayed!.id } }, data: { status: "sent" } });
  await db.mail.update({ where: { id: failed!.id }, data: { status: "failed" } });

  setClock(fromNow(2 * HOUR_MS));
  expect(await attention(SYSTEM)).toEqual({
    disputes: 1,
    flaggedPayments: 1,
    calendarProblems: 1,
    clientsWithUnbilledWork: 0,
    draftRenewals: 0,
    draftInvoices: 0,
    missedSessions: 1,
    failedMail: 1,
    mailWithoutSmtp: 1,
    pausedMail: 0,
    delayedMail: 0,
    stoppedWebhooks: 0,
    failingWebhooks: 0,
    waitingTickets: 1,
    heldMail: 0,
    newLeads: 1,
    quotesToBill: 0,
    unpaidInvoices: 1,
    unscheduledSessions: 1,
  });
});
