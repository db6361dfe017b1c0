import { expect, test } from "vitest";
import { asPerson, asStaff, SYSTEM } from "~/domain/access/principal";
import { findViewer, signOutEverywhere, startSignIn } from "~/domain/accounts/sign-ins.server";
import { sweepCheckouts } from "~/domain/payments/sweep.server";
import { isGlobalTestMode } from "~/domain/settings/store.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import {
  endGlobalTestMode,
  endLapsedTestModes,
  setBrowserTestMode,
  startGlobalTestMode,
} from "~/domain/test-mode/switch.server";
import { DAY_MS, fromNow, setClock } from "~/platform/clock";
import { db, type User } from "~/platform/db/client.server";
import { buy, checkout, makeAdmin, makeClient, order } from "../../sandbox/samples/factories";
import { viewerFor } from "../../sandbox/samples/two-factor";
import { freshDatabase, freshShop } from "../support/domain";

const TESTING = { testMode: true };
const ALL_LIVE = { openOrders: 1, minutes: 150, sessions: 1 };
const NONE_LIVE = { openOrders: 0, minutes: 0, sessions: 0 };

async function shop(user: User, options: { testMode?: boolean } = {}): Promise<void> {
  await buy(user, "hours-2", options);
  await buy(user, "minutes-30", options);
  await order(user, "hours-1", options);
}

async function holdings(user: User, isTest: boolean): Promise<typeof ALL_LIVE> {
  const own = { clientId: user.id, isTest };
  const lots = await db.lot.aggregate({ where: own, _sum: { totalMinutes: true } });
  return {
    openOrders: await db.order.count({ where: { ...own, status: "open" } }),
    minutes: lots._sum.totalMinutes ?? 0,
    sessions: await db.consultingSession.count({ where: { ...own, status: "pending" } }),
  };
}

async function openBrowser(user: User) {
  const { token } = await startSignIn(user.id, { userAgent: "", address: "127.0.0.1" });
  const { signInId } = (await findViewer(token))!;
  return {
    isTesting: async () => (await findViewer(token))?.testMode,
    setTesting: (enabled: boolean) =>
      setBrowserTestMode({
        actor: user.staffRole ? asStaff(user) : asPerson(user),
        signInId,
        enabled,
      }),
  };
}

test("ending global test mode clears test data and leaves real data alone", async () => {
  await freshDatabase();
  const client = await makeClient();
  await shop(client);
  await startGlobalTestMode(SYSTEM);
  await shop(client, TESTING);

  await endGlobalTestMode(SYSTEM);

  expect(isGlobalTestMode()).toBe(false);
  expect(await holdings(client, true)).toEqual(NONE_LIVE);
  expect(await holdings(client, false)).toEqual(ALL_LIVE);
  expect(await checkIntegrity()).toEqual([]);
});

test("global test mode ends by itself 24 hours after it first started", async () => {
  await freshDatabase();
  const client = await makeClient();
  setClock("2027-03-01T09:00:00Z");
  await startGlobalTestMode(SYSTEM);
  await shop(client, TESTING);

  setClock("2027-03-02T08:59:59Z");
  await startGlobalTestMode(SYSTEM);
  await endLapsedTestModes();
  expect(await holdings(client, true)).toEqual(ALL_LIVE);

  setClock("2027-03-02T09:00:00Z");
  expect(isGlobalTestMode()).toBe(false);
  await endLapsedTestModes();
  await endLapsedTestModes();
  expect(await holdings(client, true)).toEqual(NONE_LIVE);
  expect(await db.auditEvent.count({ where: { action: "test_mode.ended" } })).toBe(1);
});

test("a $1.00 checkout that was left open is closed at Stripe afterwards", async () => {
  const stripe = await freshShop();
  await startGlobalTestMode(SYSTEM);
  const checkoutId = await checkout(await order(await makeClient(), "hours-4", TESTING));

  await endGlobalTestMode(SYSTEM);
  await sweepCheckouts();

  expect(stripe.sessions.get(checkoutId)).toMatchObject({ amount_total: 100, status: "expired" });
});

test("a browser's test mode concerns that browser alone, and clears up when it stops", async () => {
  await freshDatabase();
  const admin = await makeAdmin();
  const [laptop, phone] = [await openBrowser(admin), await openBrowser(admin)];

  await laptop.setTesting(true);
  await shop(admin, TESTING);
  expect([await laptop.isTesting(), await phone.isTesting()]).toEqual([true, false]);

  await laptop.setTesting(false);
  expect(await holdings(admin, true)).toEqual(NONE_LIVE);
});

test.each<[string, (admin: User) => unknown]>([
  ["signs out", async (admin) => signOutEverywhere(await viewerFor(admin))],
  ["times out", () => setClock(fromNow(8 * DAY_MS))],
  ["is demoted", ({ id }) => db.user.update({ where: { id }, data: { staffRole: null } })],
])("a browser's test mode ends when its admin %s", async (_how, end) => {
  await freshDatabase();
  const admin = await makeAdmin();
  await (await openBrowser(admin)).setTesting(true);
  await shop(admin, TESTING);
  await endLapsedTestModes();
  expect(await holdings(admin, true)).toEqual(ALL_LIVE);

  await end(admin);
  await endLapsedTestModes();
  expect(await holdings(admin, true)).toEqual(NONE_LIVE);
});

test("test data stays for as long as either mode covers its owner", async () => {
  await freshDatabase();
  const admin = await makeAdmin();
  const browser = await openBrowser(admin);
  await browser.setTesting(true);
  await shop(admin, TESTING);

  await startGlobalTestMode(SYSTEM);
  await endGlobalTestMode(SYSTEM);
  await startGlobalTestMode(SYSTEM);
  await browser.setTesting(false);
  expect(await holdings(admin, true)).toEqual(ALL_LIVE);

  await endGlobalTestMode(SYSTEM);
  expect(await holdings(admin, true)).toEqual(NONE_LIVE);
});

test("a client cannot switch on test mode", async () => {
  await freshDatabase();
  const browser = await openBrowser(await makeClient());
  await expect(browser.setTesting(true)).rejects.toThrow("Only admins can use test mode.");
  expect(await browser.isTesting()).toBe(false);
});
