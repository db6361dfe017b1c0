import { describe, expect, onTestFinished, test } from "vitest";
import { asPerson, SYSTEM } from "~/domain/access/principal";
import { chargeCards } from "~/domain/cards/charge.server";
import { loadCatalog, offeredPlans } from "~/domain/catalog/store.server";
import { expireDueLots } from "~/domain/ledger/expiry.server";
import { closeAbandonedOrders } from "~/domain/payments/abandoned.server";
import { expireCheckout } from "~/domain/payments/attempts.server";
import { cancelOrder } from "~/domain/payments/close-order.server";
import { fulfilCheckout } from "~/domain/payments/fulfil.server";
import { undoPayment } from "~/domain/payments/record-payment.server";
import { readClues } from "~/domain/payments/stray-payments.server";
import { takeOutTestKeyPayments } from "~/domain/reconciliation/test-keys.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { portalMenuOf } from "~/domain/reports/portal-menu.server";
import { endRetainer } from "~/domain/retainers/course.server";
import { clientRetainers } from "~/domain/retainers/portal.server";
import { renewRetainers } from "~/domain/retainers/renew.server";
import { buyPlan, type PlanPurchase } from "~/domain/shop/buy-plan.server";
import { matchToPlan } from "~/domain/shop/match-plan.server";
import { editPlan, listPlans, setPlanOffered } from "~/domain/shop/plans.server";
import { reviewPlan } from "~/domain/shop/review-plan.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { now, setClock } from "~/platform/clock";
import { db, type User } from "~/platform/db/client.server";
import { env, loadEnv } from "~/platform/env.server";
import { sessionAt } from "../../sandbox/samples/cards";
import { configure, makeAdmin, makeClient, makeColleague } from "../../sandbox/samples/factories";
import { GROWTH_PLAN, offerPlan } from "../../sandbox/samples/plans";
import { startStripeStandIn } from "../../sandbox/stand-ins/stripe/stand-in";
import { freshDatabase, freshShop } from "../support/domain";
import { taxSiteAt, transfer, VAT } from "../support/invoices";
import { flagMessages, mailSubjects, minutesOf } from "../support/payments";
import { shown } from "../support/retainers";
import { work } from "../support/work";

const JANUARY = "2027-01-05T15:00:00Z";
const VIEW = { retainerId: null, choicesPage: 1, periodsPage: 1 };

async function shopWithPlan() {
  const stripe = await freshShop();
  stripe.now = now;
  setClock(JANUARY);
  await configure("billing", { offerInvoice: true });
  const planId = await offerPlan();
  const client = await makeClient();

  /** The form of a confirmation page that is opened now. */
  async function page(choices: Partial<PlanPurchase> = {}): Promise<PlanPurchase> {
    const choice = { actor: asPerson(client), planId, testMode: false, ...choices };
    const { version, held } = await reviewPlan(choice);
    const shownRetainerIds = held.map(({ retainerId }) => retainerId);
    return { method: "stripe", version, shownRetainerIds, ...choice };
  }
  async function openCheckout(choices?: Partial<PlanPurchase>): Promise<string> {
    const outcome = await buyPlan(await page(choices));
    return sessionAt((outcome as { checkoutUrl: string }).checkoutUrl);
  }
  async function payByCard(choices?: Partial<PlanPurchase>) {
    const sessionId = await openCheckout(choices);
    await stripe.pay(sessionId);
    await fulfilCheckout(sessionId);
    return db.payment.findUniqueOrThrow({ where: { checkoutSessionId: sessionId } });
  }
  async function orderByInvoice(): Promise<string> {
    return ((await buyPlan(await page({ method: "invoice" }))) as { orderId: string }).orderId;
  }
  return { stripe, planId, client, page, openCheckout, payByCard, orderByInvoice };
}

async function renewOn(date: string): Promise<void> {
  setClock(`${date}T15:00:00Z`);
  await renewRetainers();
}

async function seenBy(user: User) {
  return (await clientRetainers(asPerson(user), VIEW)).opened;
}

describe("buying a plan", () => {
  test("by card saves the card, and renews on the terms that were bought", async () => {
    const { client, planId, payByCard } = await shopWithPlan();
    await taxSiteAt(VAT);
    expect((await payByCard()).amountCents).toBe(142_800);
    expect(await seenBy(client)).toMatchObject({
      paidBy: "Visa ending in 4242",
      retainer: { state: "active", renewsOn: "2027-02-05", period: { leftMinutes: 600 } },
    });
    expect(await mailSubjects(client)).toContain("Your plan Growth has begun");
    expect(await db.mail.count({ where: { subject: "A client has bought the plan Growth" } })).toBe(
      1,
    );

    await editPlan(SYSTEM, planId, { ...GROWTH_PLAN, feeCents: 200_000 });
    await setPlanOffered(SYSTEM, planId, false);
    await renewOn("2027-02-05");
    await chargeCards();
    const paid = { status: "paid", priceCents: 142_800 };
    expect(await db.order.findMany()).toMatchObject([paid, paid]);
    expect((await seenBy(client))?.retainer.period).toMatchObject({ carriedInMinutes: 300 });
    expect(await checkIntegrity()).toEqual([]);
  });

  test("as a billing person saves no card, and a member cannot buy", async () => {
    const { client, page, payByCard } = await shopWithPlan();
    const actor = asPerson(await makeColleague(client, "billing"));
    expect((await reviewPlan(await page({ actor }))).consent).toBeNull();
    await payByCard({ actor });
    expect([(await seenBy(client))?.paidBy, await db.savedCard.count()]).toEqual(["Invoice", 0]);

    const member = asPerson(await makeColleague(client, "member"));
    await expect(buyPlan({ ...(await page()), actor: member })).rejects.toThrow("Your role");
  });

  test("by invoice begins on the day of payment, also for a client on terms", async () => {
    const { client, orderByInvoice } = await shopWithPlan();
    await db.client.update({ where: { id: client.clientId }, data: { termsDays: 30 } });
    const orderId = await orderByInvoice();
    await renewOn("2027-03-31");
    expect(await clientRetainers(asPerson(client), VIEW)).toMatchObject({
      opened: null,
      awaited: [{ orderId, name: "Growth" }],
    });
    expect([await minutesOf(client), await db.order.count()]).toEqual([0, 1]);

    await transfer(orderId);
    const { period } = (await seenBy(client))!.retainer;
    expect(period).toMatchObject({
      startsOn: "2027-03-31",
      endsOn: "2027-04-29",
      leftMinutes: 600,
    });
    expect(await checkIntegrity()).toEqual([]);
  });

  test("and leaving the checkout, or cancelling the invoice, leaves nothing to see or renew", async () => {
    const { client, planId, openCheckout, orderByInvoice } = await shopWithPlan();
    await cancelOrder({ actor: asPerson(client), orderId: await orderByInvoice() });
    await expireCheckout(await openCheckout());
    await closeAbandonedOrders();
    await setPlanOffered(SYSTEM, planId, false);
    await renewOn("2027-03-05");

    expect(await db.order.findMany()).toMatchObject([
      { status: "cancelled" },
      { status: "cancelled" },
    ]);
    expect(await clientRetainers(asPerson(client), VIEW)).toMatchObject({
      opened: null,
      awaited: [],
    });
    expect((await portalMenuOf(asPerson(client))).hasRetainers).toBe(false);
    expect((await listPlans(SYSTEM, 1)).rows).toMatchObject([{ retainerCount: 0 }]);
  });

  test("twice from one page makes one retainer, and a second needs a page that warned", async () => {
    const { stripe, page } = await shopWithPlan();
    const form = await page();
    const [first, second] = await Promise.all([buyPlan(form), buyPlan(form)]);
    expect(second).toEqual(first);

    // No webhook has told of the payment yet.
    await stripe.pay(sessionAt((first as { checkoutUrl: string }).checkoutUrl));
    expect(await buyPlan({ ...form, method: "invoice" })).toEqual({ state: "already-held" });
    expect(await db.retainer.count()).toBe(1);

    const warned = await page({ method: "invoice" });
    expect(warned.shownRetainerIds).toHaveLength(1);
    const outcomes = await Promise.all([buyPlan(warned), buyPlan(warned)]);
    expect(outcomes.map(({ state }) => state)).toEqual(["invoiced", "already-ordered"]);
    expect(await db.retainer.count()).toBe(2);
  });

  test("at new terms closes the checkout at the old ones", async () => {
    const { stripe, planId, openCheckout } = await shopWithPlan();
    const old = await openCheckout();
    await editPlan(SYSTEM, planId, { ...GROWTH_PLAN, overageRateCents: 20_000 });
    await openCheckout();
    expect(stripe.sessions.get(old)?.status).toBe("expired");
    const open = await db.order.findMany({
      where: { status: "open" },
      include: { retainer: true },
    });
    expect(open).toMatchObject([{ retainer: { overageRateCents: 20_000 } }]);
  });

  test("is refused once its terms, the tax or test mode have changed, or it is withdrawn", async () => {
    const { planId, page } = await shopWithPlan();
    await expect(buyPlan({ ...(await page({ testMode: true })), testMode: false })).rejects.toThrow(
      "changed",
    );
    for (const [change, message] of [
      [() => editPlan(SYSTEM, planId, { ...GROWTH_PLAN, rolloverCapMinutes: 60 }), "changed"],
      [() => taxSiteAt(VAT), "changed"],
      [() => setPlanOffered(SYSTEM, planId, false), "no longer offered"],
    ] as const) {
      const form = await page();
      await change();
      await expect(buyPlan(form)).rejects.toThrow(message);
    }
    expect(await db.retainer.count()).toBe(0);
  });

  test("in test mode gives test hours, and no retainer or card", async () => {
    const { client, payByCard } = await shopWithPlan();
    expect(await payByCard({ testMode: true })).toMatchObject({ amountCents: 100, isTest: true });
    await renewOn("2027-02-05");
    expect(await db.lot.findMany()).toMatchObject([{ totalMinutes: 600, isTest: true }]);
    expect([await seenBy(client), await db.savedCard.count(), await db.order.count()]).toEqual([
      null,
      0,
      1,
    ]);
    expect(await checkIntegrity()).toEqual([]);
  });
});

describe("a plan's first payment", () => {
  test("ends the retainer when it is refunded in full, and not in part", async () => {
    const { client, payByCard } = await shopWithPlan();
    const { id: paymentId } = await payByCard();
    await refundPayment({ actor: SYSTEM, paymentId, amountCents: 60_000 });
    expect((await seenBy(client))?.retainer.state).toBe("active");
    await refundPayment({ actor: SYSTEM, paymentId });
    await renewOn("2027-02-05");
    expect((await seenBy(client))?.retainer.state).toBe("ended");
    expect([await minutesOf(client), await db.order.count()]).toEqual([0, 1]);
    expect(await mailSubjects(client)).toContain("Your plan Growth has ended");
  });

  test("that is refunded leaves the month's overage to the plan that replaces it", async () => {
    const { client, payByCard } = await shopWithPlan();
    await refundPayment({ actor: SYSTEM, paymentId: (await payByCard()).id });
    await payByCard({ planId: await offerPlan({ name: "Scale", overageRateCents: 9000 }) });
    await work(await makeAdmin(), client, { minutes: 660 });
    expect((await seenBy(client))?.retainer).toMatchObject({
      name: "Scale",
      prices: { nextBill: { overageCents: 9000 } },
    });
  });

  test("that is undone moves a cancellation with the month", async () => {
    const { client, orderByInvoice } = await shopWithPlan();
    const orderId = await orderByInvoice();
    const paymentId = await transfer(orderId);
    await endRetainer(await shown((await db.retainer.findFirstOrThrow()).id));
    await undoPayment({ actor: SYSTEM, orderId, paymentId });
    await renewOn("2027-02-20");
    await transfer(orderId);
    expect((await seenBy(client))?.retainer).toMatchObject({
      state: "ending",
      endsOn: "2027-03-19",
    });
  });

  test("leaves a retainer that has renewed running when it is refunded", async () => {
    const { client, payByCard } = await shopWithPlan();
    const { id: paymentId } = await payByCard();
    await renewOn("2027-02-05");
    await refundPayment({ actor: SYSTEM, paymentId });
    expect((await seenBy(client))?.retainer.state).toBe("active");
  });

  test("that is undone makes the retainer wait for the real one", async () => {
    const { client, orderByInvoice } = await shopWithPlan();
    const orderId = await orderByInvoice();
    await undoPayment({ actor: SYSTEM, orderId, paymentId: await transfer(orderId) });
    await renewOn("2027-03-20");
    await expireDueLots();
    expect([await seenBy(client), await db.order.count()]).toEqual([null, 1]);

    await transfer(orderId);
    expect((await seenBy(client))?.retainer).toMatchObject({
      renewsOn: "2027-04-20",
      period: { startsOn: "2027-03-20", leftMinutes: 600 },
    });
    expect(await checkIntegrity()).toEqual([]);
  });

  test("with test keys ends the retainer when it is taken out of the books", async () => {
    const { client, payByCard } = await shopWithPlan();
    await payByCard();
    const live = await startStripeStandIn({ livemode: true });
    onTestFinished(() => live.close());
    loadEnv({ ...live.env, DATA_DIR: env().DATA_DIR, APP_URL: "https://agency.example.com" });
    await takeOutTestKeyPayments(SYSTEM);
    await renewOn("2027-02-05");
    expect([(await seenBy(client))?.retainer.state, await db.order.count()]).toEqual(["ended", 1]);
  });

  test("can be matched to its plan when a restore has lost the order", async () => {
    const { stripe, client, planId, openCheckout } = await shopWithPlan();
    const sessionId = await openCheckout();
    await db.order.deleteMany();
    await db.retainer.deleteMany();
    await stripe.pay(sessionId);
    await fulfilCheckout(sessionId);
    await editPlan(SYSTEM, planId, { ...GROWTH_PLAN, feeCents: 200_000 });

    const { id: paymentId, reference } = await db.payment.findFirstOrThrow();
    expect(readClues(reference).product).toBe("plan");
    await matchToPlan({ actor: SYSTEM, paymentId, planId, client: client.email });
    expect(await seenBy(client)).toMatchObject({
      paidBy: "Invoice",
      retainer: { state: "active", prices: { terms: { feeCents: 120_000 } } },
    });
    expect([await flagMessages(), await checkIntegrity()]).toEqual([[], []]);
  });
});

test("the shop takes only plans that it can sell and tell apart", async () => {
  await freshDatabase();
  const first = await offerPlan({ service: "crm-solutions" });
  await expect(offerPlan({ name: "growth" })).rejects.toThrow("on offer already");
  await expect(offerPlan({ name: "Free", feeCents: 0 })).rejects.toThrow("from $0.50");
  await setPlanOffered(SYSTEM, first, false);
  for (let index = 0; index < 12; index += 1)
    await offerPlan({ name: `Plan ${index}`, service: "ai-integration" });
  await expect(setPlanOffered(SYSTEM, first, true)).rejects.toThrow("at most 12");

  await db.service.update({ where: { id: "ai-integration" }, data: { archivedAt: now() } });
  await loadCatalog();
  expect(offeredPlans()).toEqual([]);
});
