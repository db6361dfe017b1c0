import { expect, test } from "vitest";
import { asPerson, SYSTEM as actor, SYSTEM } from "~/domain/access/principal";
import { sum } from "~/domain/basics/numbers";
import { addMinutes, deductMinutes } from "~/domain/ledger/adjust-lot.server";
import { expireDueLots, setLotExpiry, warnOfExpiringLots } from "~/domain/ledger/expiry.server";
import { grantHours } from "~/domain/ledger/grant.server";
import { describeSplit } from "~/domain/ledger/lot";
import { refundPayment } from "~/domain/refunds/refund.server";
import { analyticsOf } from "~/domain/reports/analytics.server";
import { dashboardOf } from "~/domain/reports/dashboard.server";
import { hoursOverview, lotForAdmin } from "~/domain/reports/hours/admin-list.server";
import { clientBalances, listHeldHours } from "~/domain/reports/hours/held.server";
import { overview } from "~/domain/reports/overview.server";
import { sessionsOverview } from "~/domain/reports/sessions/admin-list.server";
import { sessionsOfClient } from "~/domain/reports/sessions/client-list.server";
import { loadAgenda } from "~/domain/scheduling/agenda.server";
import { bookSession } from "~/domain/scheduling/book.server";
import { logWork } from "~/domain/sessions/add.server";
import { deleteSession } from "~/domain/sessions/delete.server";
import { startTimer, stopTimer } from "~/domain/sessions/timer-steps.server";
import { statementPdf } from "~/domain/statements/pdf.server";
import { parsePeriod } from "~/domain/statements/period.server";
import { statementSummary } from "~/domain/statements/summary.server";
import {
  endGlobalTestMode,
  endLapsedTestModes,
  startGlobalTestMode,
} from "~/domain/test-mode/switch.server";
import { now, setClock } from "~/platform/clock";
import { db, type User } from "~/platform/db/client.server";
import { buy, makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { pdfText } from "../support/pdf";
import { mailsAbout } from "../support/scheduling";
import { book, elapse } from "../support/sessions";

const ZONE = "America/New_York";
const service = "web-development";
const ALL_TIME = parsePeriod({ from: "", to: "" }, ZONE);

async function twoHours(details: Partial<User> = {}) {
  await freshDatabase();
  setClock("2027-03-10T15:00:00Z");
  const client = await makeClient(details);
  await buy(client, "hours-2");
  const { id: lotId } = await db.lot.findFirstOrThrow();
  return { client, lot: { actor, lotId }, purse: { actor, email: client.email, service } };
}

/** Time used and time left, as each page that shows them has them. They must all be the same. */
async function expectOnEveryPage(client: User, expected: { used: number; left: number }) {
  const { stats } = await dashboardOf(asPerson(client));
  const { services, minutesByMonth } = await analyticsOf(asPerson(client), ZONE);
  const [statement] = await statementSummary({
    actor: asPerson(client),
    clientId: client.id,
    period: ALL_TIME,
  });
  const [card] = await clientBalances(asPerson(client));
  const { used, left } = expected;
  expect({
    dashboard: [
      stats.usedMinutes,
      stats.availableMinutes + stats.reservedMinutes + stats.heldMinutes,
    ],
    sessions: (await sessionsOfClient(asPerson(client), client.id, 1)).stats.usedMinutes,
    analytics: [services[0]?.usedMinutes, services[0]?.leftMinutes],
    chart: sum(minutesByMonth.flatMap(({ values }) => Object.values(values))),
    statement: [statement?.used, statement?.closing],
    card: card?.usedMinutes,
    owed: sum((await overview(SYSTEM)).money!.owed.map(({ minutes }) => minutes)),
  }).toEqual({
    dashboard: [used, left],
    sessions: used,
    analytics: [used, left],
    chart: used,
    statement: [used, left],
    card: used,
    owed: left,
  });
}

test("every page has the same time used and time left, whatever happens to the hours", async () => {
  const { client, lot, purse } = await twoHours();
  const sessionId = await logWork({ ...purse, minutes: 20, note: "Review" });
  await expectOnEveryPage(client, { used: 20, left: 100 });

  await deductMinutes({ ...lot, minutes: 30 });
  await expectOnEveryPage(client, { used: 50, left: 70 });

  await deleteSession({ actor, sessionId });
  await book(client, 15);
  await expectOnEveryPage(client, { used: 50, left: 70 });

  await db.lot.updateMany({ data: { frozenAt: now() } });
  await expectOnEveryPage(client, { used: 50, left: 70 });

  await setLotExpiry({ ...lot, expiresOn: "2027-03-10" });
  elapse(24 * 60);
  await expireDueLots();
  await expectOnEveryPage(client, { used: 50, left: 15 });
});

test("hours sold are those paid for and not refunded, even once they expire", async () => {
  const { lot, purse } = await twoHours();
  const stats = async () =>
    (await hoursOverview(SYSTEM, { search: "", showsDeleted: false, page: 1 })).stats;
  await grantHours({ ...purse, minutes: 600, reason: null, expiresOn: null });
  await addMinutes({ ...lot, minutes: 30 });
  await deductMinutes({ ...lot, minutes: 60 });
  expect(await stats()).toMatchObject({ soldMinutes: 120, usedMinutes: 60 });

  const payment = await db.payment.findFirstOrThrow();
  await refundPayment({ actor, paymentId: payment.id, amountCents: 7500 });
  await setLotExpiry({ ...lot, expiresOn: "2027-03-10" });
  elapse(24 * 60);
  await expireDueLots();
  expect(await stats()).toMatchObject({ soldMinutes: 90, usedMinutes: 60, revenueCents: 22_500 });
});

async function runTestSession(client: User): Promise<void> {
  await buy(client, "hours-1", { testMode: true });
  const purse = { clientId: client.id, service, isTest: true };
  const sessionId = await bookSession({
    actor,

    ...purse,
    minutes: 30,
    startsAt: now(),
  });
  await startTimer({ actor, sessionId });
  elapse(10);
  await stopTimer({ actor, sessionId });
  await buy(client, "minutes-15", { testMode: true });
}

async function everyCount(client: User) {
  const { today, week, weekMinutes } = (await loadAgenda(SYSTEM, {}, ZONE)).tiles;
  const { counts, money } = await overview(SYSTEM);
  return {
    overview: { ...counts, payments: money?.paymentCount },
    sessions: (await sessionsOverview(SYSTEM, { search: "", page: 1 })).stats,
    hours: (await hoursOverview(SYSTEM, { search: "", showsDeleted: false, page: 1 })).stats,
    calendar: { today, week, weekMinutes },
    dashboard: (await dashboardOf(asPerson(client))).stats,
    own: (await sessionsOfClient(asPerson(client), client.id, 1)).stats,
  };
}

test.each([
  ["is switched off", () => endGlobalTestMode(actor)],
  [
    "was ended by release 1.0, which archived nothing",
    async () => {
      await endGlobalTestMode(actor);
      await db.consultingSession.updateMany({ data: { archivedAt: null } });
      await endLapsedTestModes();
    },
  ],
])("a test mode that %s leaves every count as it was", async (_how, end) => {
  const { client, purse } = await twoHours();
  await logWork({ ...purse, minutes: 20, note: "Review" });
  const before = await everyCount(client);

  await startGlobalTestMode(actor);
  await runTestSession(client);
  expect((await everyCount(client)).own.total).toBe(3);
  await end();
  expect(await everyCount(client)).toEqual(before);
});

test("the last valid day is the agency's, for a client east of it too", async () => {
  const { client, lot } = await twoHours({ timeZone: "Asia/Tokyo" });
  await setLotExpiry({ ...lot, expiresOn: "2027-03-12" });
  await warnOfExpiringLots();

  expect((await listHeldHours(asPerson(client), 1)).rows).toMatchObject([
    { expiresOn: "2027-03-12" },
  ]);
  const [mail] = await mailsAbout("hours expire on Mar 12, 2027");
  expect(mail?.facts).toContainEqual(["Expires", "Mar 12, 2027, 11:59 PM EST"]);
});

test("expired hours still say how many there were, before and after they are written off", async () => {
  const { client, lot } = await twoHours();
  const descriptions = async () =>
    [
      ...(await listHeldHours(asPerson(client), 1)).rows,
      ...(await clientBalances(asPerson(client))),
      await lotForAdmin(SYSTEM, lot.lotId),
    ].map(describeSplit);
  const expired = Array(3).fill("0h 0m of 2h 0m used · 2h 0m expired");
  await setLotExpiry({ ...lot, expiresOn: "2027-03-10" });
  elapse(24 * 60);
  expect(await descriptions()).toEqual(expired);
  await expireDueLots();
  expect(await descriptions()).toEqual(expired);

  const payment = await db.payment.findFirstOrThrow();
  await refundPayment({ actor, paymentId: payment.id, amountCents: 30_000 });
  expect(await descriptions()).toEqual(Array(3).fill("All time was refunded or removed"));
});

test("a statement PDF names the service that it is filtered by", async () => {
  const { client } = await twoHours();
  const query = { actor: asPerson(client), clientId: client.id, period: ALL_TIME };
  expect(await pdfText(statementPdf({ ...query, service }))).toContain("Web Development only");
  expect(await pdfText(statementPdf(query))).not.toContain(" only");
});
