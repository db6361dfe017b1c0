import { expect, test } from "vitest";
import { asPerson, SYSTEM } from "~/domain/access/principal";
import { refundPayment } from "~/domain/refunds/refund.server";
import { analyticsOf } from "~/domain/reports/analytics.server";
import { dashboardOf } from "~/domain/reports/dashboard.server";
import { dailyPace, outlook } from "~/domain/reports/forecast";
import { listHeldHours } from "~/domain/reports/hours/held.server";
import type { MonthFigures } from "~/domain/reports/monthly";
import { bookSession } from "~/domain/scheduling/book.server";
import { DAY_MS, now, setClock } from "~/platform/clock";
import { db, type TicketStatus, type User } from "~/platform/db/client.server";
import { axisFor, stack } from "~/ui/charts/layout";
import { buy, makeClient, order } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { spendMinutes } from "../support/history";

const ZONE = "America/New_York";
const TODAY = new Date("2027-06-01T12:00:00Z");

function inDays(days: number): Date {
  return new Date(TODAY.getTime() + days * DAY_MS);
}

function busyMonths(months: MonthFigures[]): Record<string, MonthFigures["values"]> {
  const busy = months.filter(({ values }) => Object.keys(values).length > 0);
  return Object.fromEntries(busy.map(({ label, values }) => [label, values]));
}

async function workPaidAfterwards(client: User, usedMinutes: number): Promise<void> {
  await db.consultingSession.create({
    data: {
      clientId: client.id,
      service: "crm-solutions",
      status: "completed",
      billing: "afterwards",
      minutes: 60,
      priceCents: 15_000,
      usedMinutes,
      createdAt: now(),
      finishedAt: now(),
    },
  });
}

test("the dashboard counts one client's own real time, money, sessions and tickets", async () => {
  await freshDatabase();
  setClock(TODAY);
  const client = await makeClient();
  await buy(await makeClient(), "minutes-60");
  await buy(client, "hours-1");
  await spendMinutes(client, 60);
  await workPaidAfterwards(client, 7);
  await buy(client, "package-starter");
  await buy(client, "minutes-30", { service: "ai-integration" });
  await buy(client, "hours-2", { testMode: true });
  await spendMinutes(client, 10, { isTest: true });
  await order(client, "hours-4");
  const purse = { clientId: client.id, service: "web-development", isTest: false };
  const booking = { actor: SYSTEM, minutes: 45, startsAt: inDays(2) };
  const bookedId = await bookSession({ ...purse, ...booking });
  const ticket = {
    clientId: client.id,
    personId: client.id,
    subject: "Help",
    description: "Please",
    service: "other",
  };
  const statuses: TicketStatus[] = ["open", "in_progress", "resolved", "closed"];
  await db.ticket.createMany({
    data: statuses.map((status) => ({ ...ticket, status, createdAt: now(), updatedAt: now() })),
  });

  const dashboard = await dashboardOf(asPerson(client));
  expect(dashboard.stats).toEqual({
    availableMinutes: 255,
    reservedMinutes: 75,
    heldMinutes: 0,
    testMinutes: 110,
    usedMinutes: 67,
    spentCents: 15_000 + 71_250 + 9990,
    sessions: 5,
    activeSessions: 2,
    pendingSessions: 1,
    completedSessions: 3,
    openTickets: 2,
    unpaidOrders: 1,
    awaitingBankCents: 0,
  });
  expect(dashboard.next?.id).toBe(bookedId);
  expect(dashboard.pending).toMatchObject([{ service: "ai-integration", minutes: 30 }]);
  expect(dashboard.lots.map((lot) => lot.availableMinutes)).toEqual([110, 255, 0]);
  expect((await listHeldHours(asPerson(client), 1)).rows.at(-1)?.status).toBe("exhausted");
});

test("expired and frozen hours are neither available nor forecast, and frozen ones are left", async () => {
  await freshDatabase();
  const client = await makeClient();
  const [expired, frozen] = [await buy(client, "hours-1"), await buy(client, "hours-2")];
  await db.lot.updateMany({ where: { orderId: expired.id }, data: { expiresAt: now() } });
  await db.lot.updateMany({ where: { orderId: frozen.id }, data: { frozenAt: now() } });

  const { stats, lots } = await dashboardOf(asPerson(client));
  expect(stats.availableMinutes).toBe(0);
  expect(lots.map((lot) => lot.status)).toEqual(["frozen", "expired"]);
  expect((await analyticsOf(asPerson(client), ZONE)).services).toMatchObject([
    { leftMinutes: 120, heldMinutes: 120, outlook: { kind: "empty" } },
  ]);
});

test("analytics sums by the client's own months, and forecasts from the last 90 days", async () => {
  await freshDatabase();
  const client = await makeClient();
  setClock("2026-06-15T12:00:00Z");
  const { id } = await buy(client, "package-professional");
  await spendMinutes(client, 50);
  setClock("2027-02-10T12:00:00Z");
  await spendMinutes(client, 40);
  await buy(client, "hours-1", { service: "ai-integration" });
  setClock("2027-04-01T03:30:00Z");
  await spendMinutes(client, 180);
  await workPaidAfterwards(client, 25);
  await buy(client, "hours-1", { testMode: true });
  await spendMinutes(client, 30, { isTest: true });
  await buy(await makeClient(), "hours-4");
  setClock(TODAY);
  const payment = await db.payment.findFirstOrThrow({ where: { orderId: id } });
  await refundPayment({ actor: SYSTEM, paymentId: payment.id, amountCents: 13_500 });

  const analytics = await analyticsOf(asPerson(client), ZONE);
  expect(analytics.minutesByMonth).toHaveLength(12);
  expect(busyMonths(analytics.minutesByMonth)).toEqual({
    "February 2027": { "web-development": 40 },
    "March 2027": { "web-development": 180, "crm-solutions": 25 },
  });
  expect(busyMonths(analytics.centsByMonth!)).toEqual({
    "February 2027": { "ai-integration": 19_980 },
    "June 2027": { "web-development": -13_500 },
  });
  // 180 minutes in 90 days is two a day, and 600 − 270 used − 60 refunded lasts 135 days.
  expect(analytics.services).toMatchObject([
    { leftMinutes: 270, weeklyMinutes: 14, outlook: { at: inDays(135).toISOString() } },
    { id: "ai-integration", leftMinutes: 60, outlook: { kind: "idle" } },
  ]);

  const inAthens = await analyticsOf(asPerson(client), "Europe/Athens");
  expect(Object.keys(busyMonths(inAthens.minutesByMonth))).toContain("April 2027");
});

test("a new client's pace is spread over at least two weeks", () => {
  expect(dailyPace(70, inDays(-1), TODAY)).toBe(5);
  expect(dailyPace(70, inDays(-35), TODAY)).toBe(2);
  expect(dailyPace(-10, inDays(-35), TODAY)).toBe(0);
});

test("the forecast spends expiring hours first, and says what would be lost", () => {
  const holdings = [
    { minutes: 50, expiresAt: null },
    { minutes: 100, expiresAt: inDays(4) },
  ];
  expect(outlook(holdings, 10, TODAY)).toEqual({
    kind: "runs-out",
    at: inDays(9).toISOString(),
    expiringMinutes: 60,
  });
  expect(outlook(holdings, 0.01, TODAY)).toEqual({ kind: "distant" });
});

test("a chart stacks refunds below zero, on an axis of whole units", () => {
  const values = { "web-development": 30_000, "ai-integration": -10_000, "crm-solutions": 5000 };
  const segments = stack({ label: "March 2027", values }, Object.keys(values));
  expect(segments.map(({ low, high }) => [low, high])).toEqual([
    [0, 30_000],
    [-10_000, 0],
    [30_000, 35_000],
  ]);
  const axis = axisFor(segments, "cents", [100, 0]);
  expect(axis.ticks.map(({ label }) => label).join(" ")).toBe("-$100 $0 $100 $200 $300 $400");
  expect(axis.y(0)).toBe(80);
  expect(axisFor([], "minutes", [100, 0]).ticks.map(({ label }) => label)).toEqual(["0h", "1h"]);
});
