import { describe, expect, onTestFinished, test } from "vitest";
import { asPerson, SYSTEM } from "~/domain/access/principal";
import { recoverPaymentsAfterRestore } from "~/domain/backups/aftermath.server";
import { chargeCards } from "~/domain/cards/charge.server";
import { cardChargesOf } from "~/domain/cards/history.server";
import { cardPanel } from "~/domain/cards/panel.server";
import { detachDroppedCards, removeCard } from "~/domain/cards/remove.server";
import { confirmCardSetup, startCardSetup, sweepCardSetups } from "~/domain/cards/setup.server";
import { linkedInvoice } from "~/domain/delivery/by-link.server";
import { sendInvoiceReminders } from "~/domain/delivery/reminders.server";
import { orderDetail } from "~/domain/orders/order-detail.server";
import { planConsent, retainersConsent } from "~/domain/payments/card-consent.server";
import { startCheckout } from "~/domain/payments/checkout.server";
import { retainerTerms } from "~/domain/periods/terms";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { changeRetainer } from "~/domain/retainers/change.server";
import { renewRetainers } from "~/domain/retainers/renew.server";
import { checkWebhook } from "~/domain/system/health/stripe-checks.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { DAY_MS, fromNow, HOUR_MS, MINUTE_MS, now, setClock } from "~/platform/clock";
import { db, type User } from "~/platform/db/client.server";
import { env, loadEnv } from "~/platform/env.server";
import { saveCard, sessionAt } from "../../sandbox/samples/cards";
import { checkout, makeAdmin, makeClient, makeColleague } from "../../sandbox/samples/factories";
import { makeRetainer } from "../../sandbox/samples/retainers";
import {
  type CardBehaviour,
  startStripeStandIn,
  type StripeStandIn,
} from "../../sandbox/stand-ins/stripe/stand-in";
import { freshShop } from "../support/domain";
import { transfer } from "../support/invoices";
import { linkTokenOf } from "../support/invoicing";
import { mergeInto } from "../support/merging";
import { flagMessages, receive, receiveAll } from "../support/payments";
import { backUp } from "../support/restore";

const FEE = 100_000;
const JANUARY = "2027-01-05T15:00:00Z";
const FEBRUARY = "2027-02-05T15:00:00Z";
const CHARGING = { path: "/v1/payment_intents", method: "POST" } as const;

function retain(client: User): Promise<string> {
  return makeRetainer(client, { feeCents: FEE });
}

/** A client whose first period's invoice is unpaid. */
async function retainedClient() {
  const stripe = await freshShop();
  stripe.now = now;
  setClock(JANUARY);
  const client = await makeClient();
  const retainerId = await retain(client);
  const { id: orderId } = await db.order.findFirstOrThrow({ where: { retainerId } });
  return { stripe, client, actor: asPerson(client), retainerId, orderId };
}

async function withCard(behaviour?: CardBehaviour) {
  const stage = await retainedClient();
  return { ...stage, card: await saveCard(stage.stripe, stage.client, behaviour) };
}

function intentsAt(stripe: StripeStandIn): string[] {
  return [...stripe.paymentIntents.values()].map(({ status }) => status);
}

async function methods(): Promise<string[]> {
  return (await db.retainer.findMany({ orderBy: { id: "asc" } })).map(({ method }) => method);
}

function lastOrder() {
  return db.order.findFirstOrThrow({
    orderBy: { id: "desc" },
    include: { payments: true, lots: true },
  });
}

async function lastMail(): Promise<string> {
  const { subject, content } = await db.mail.findFirstOrThrow({ orderBy: { id: "desc" } });
  return `${subject} ${JSON.stringify(content)}`;
}

async function chargeAfter(ms: number): Promise<void> {
  setClock(fromNow(ms));
  await chargeCards();
}

describe("saving a card", () => {
  test("records the consent once, however often it is finished, and makes retainers card-paid", async () => {
    const { stripe, client, actor } = await retainedClient();
    expect((await cardPanel(actor))?.saving?.unpaidCents).toBe(FEE);
    const id = sessionAt(await startCardSetup(actor));
    expect(await confirmCardSetup(actor, id)).toBe("unfinished");

    await stripe.pay(id);
    await Promise.all([confirmCardSetup(actor, id), receiveAll(stripe), sweepCardSetups()]);
    expect(await db.savedCard.findMany()).toMatchObject([
      {
        consentedBy: client.id,
        consentedAt: now(),
        consentText: retainersConsent(),
        lastDigits: "4242",
      },
    ]);
    expect(await db.auditEvent.count({ where: { action: "card.saved" } })).toBe(1);
    expect(await db.payment.count()).toBe(0);
    expect(await methods()).toEqual(["stripe"]);
    await expect(confirmCardSetup(asPerson(await makeClient()), id)).rejects.toThrow("not found");
  });

  test("is for managers with a retainer, and shows a member nothing", async () => {
    const { client, card } = await withCard();
    const billing = asPerson(await makeColleague(client, "billing"));
    await expect(startCardSetup(billing)).rejects.toThrow("role");
    await expect(removeCard(billing, card.paymentMethodId)).rejects.toThrow("role");
    expect(await cardPanel(billing)).toMatchObject({
      card: { hasExpired: false },
      saving: null,
      canRemove: false,
    });
    expect(await cardPanel(asPerson(await makeColleague(client, "member")))).toBeNull();
    await expect(startCardSetup(asPerson(await makeClient()))).rejects.toThrow("no retainer");
  });

  test("keeps the card entered last, and detaches the others", async () => {
    const { stripe, client, actor, card: first } = await withCard();
    const late = sessionAt(await startCardSetup(actor));
    await stripe.pay(late, "declines");
    setClock(fromNow(MINUTE_MS));
    const kept = await saveCard(stripe, client);
    expect(await confirmCardSetup(actor, late)).toBe("not-kept");
    await expect(removeCard(actor, first.paymentMethodId)).rejects.toThrow("Another card");

    await detachDroppedCards();
    const attached = [...stripe.paymentMethods.values()].filter(({ customer }) => customer);
    expect(attached).toMatchObject([{ id: kept.paymentMethodId, customer: first.customerId }]);
  });

  test("removing works while Stripe is down, and a late webhook does not bring the card back", async () => {
    const { stripe, actor, card } = await withCard();
    stripe.fail({ mode: 429 });
    await removeCard(actor, card.paymentMethodId);
    await expect(detachDroppedCards()).rejects.toThrow();
    stripe.fail(null);
    expect(await lastMail()).toMatch(/was not charged to your card.*View and pay/);

    await receiveAll(stripe);
    await chargeCards();
    await detachDroppedCards();
    expect([await db.savedCard.count(), await methods(), intentsAt(stripe)]).toEqual([
      0,
      ["invoice"],
      [],
    ]);
    expect(stripe.paymentMethods.get(card.paymentMethodId)?.customer).toBeNull();
  });

  test("merging or closing a client drops its card, and one that it was saving", async () => {
    const { stripe, client, actor } = await withCard();
    const survivor = await makeClient();
    await retain(survivor);
    await saveCard(stripe, survivor);
    const pending = sessionAt(await startCardSetup(actor));
    await mergeInto(client.clientId, survivor.clientId, "manager");
    await stripe.pay(pending);
    await sweepCardSetups();
    expect(await methods()).toEqual(["invoice", "stripe"]);
    expect(await db.savedCard.findMany()).toMatchObject([{ clientId: survivor.clientId }]);

    await makeAdmin();
    for (const { id } of [client, survivor]) await deleteUser({ actor: SYSTEM, userId: id });
    await detachDroppedCards();
    expect([...stripe.paymentMethods.values()].map(({ customer }) => customer)).toEqual([
      null,
      null,
      null,
    ]);
  });

  test.each([
    ["manager", ["invoice", "stripe"], [planConsent]],
    ["billing", ["invoice", "invoice"], []],
  ] as const)(
    "a plan paid for by a %s leaves the retainers %j",
    async (role, expected, consents) => {
      const { stripe, client } = await retainedClient();
      const retainerId = await retain(client);
      const { id: orderId } = await lastOrder();
      await db.order.update({ where: { id: orderId, retainerId }, data: { origin: "shop" } });
      const actor = asPerson(await makeColleague(client, role));
      await stripe.pay(sessionAt(await startCheckout({ actor, orderId, cancelPath: "/" })));
      await receiveAll(stripe);
      await chargeCards();
      expect([await methods(), intentsAt(stripe)]).toEqual([expected, ["succeeded"]]);
      expect(await db.savedCard.findMany()).toMatchObject(
        consents.map((text) => ({ consentText: text() })),
      );
    },
  );

  test("a card of the test keys counts as none under live keys", async () => {
    const { client, actor, orderId } = await withCard();
    const live = await startStripeStandIn({ livemode: true });
    onTestFinished(() => live.close());
    live.now = now;
    loadEnv({ DATA_DIR: env().DATA_DIR, APP_URL: "https://example.com", ...live.env });
    await chargeCards();
    expect(live.requests).toEqual([]);
    expect((await cardPanel(actor))?.card).toBeNull();
    expect((await orderDetail(actor, orderId)).card).toBeNull();

    await saveCard(live, client);
    await chargeCards();
    expect((await lastOrder()).payments).toMatchObject([{ livemode: true }]);
  });
});

describe("charging", () => {
  test("a renewal says that the card will be charged, is not chased, and is charged once", async () => {
    const { stripe, actor } = await withCard();
    await chargeCards();
    setClock(FEBRUARY);
    await renewRetainers();
    const { id } = await lastOrder();
    expect(await lastMail()).toMatch(
      /We will charge \$1,000.00 to your Visa ending in 4242.*View your invoice/,
    );
    expect(await lastMail()).not.toContain("pay it");
    expect(await linkedInvoice(await linkTokenOf(id))).toMatchObject({ payment: null });
    expect((await orderDetail(actor, id)).card?.asksToPay).toBe(false);
    setClock(fromNow(20 * DAY_MS));
    await sendInvoiceReminders();
    expect(await lastMail()).not.toContain("overdue");

    await Promise.all([chargeCards(), chargeCards()]);
    await receiveAll(stripe);
    await chargeCards();
    expect(intentsAt(stripe)).toEqual(["succeeded", "succeeded"]);
    expect(await lastOrder()).toMatchObject({ status: "paid", payments: [{ amountCents: FEE }] });
    expect(await checkIntegrity()).toEqual([]);
  });

  test("waits for a Checkout page and a bank payment, and takes only what is outstanding", async () => {
    const { stripe, orderId } = await withCard();
    await transfer(orderId, 40_000);
    const page = await checkout(orderId);
    await chargeCards();
    await stripe.payLater(page);
    await receiveAll(stripe);
    await chargeCards();
    expect(intentsAt(stripe)).toEqual(["processing"]);

    await stripe.settleDelayed(page, "failed");
    await receiveAll(stripe);
    await chargeCards();
    expect((await lastOrder()).payments).toMatchObject([
      { amountCents: 40_000 },
      { amountCents: 60_000 },
    ]);
  });

  test("that staff turn off mails the unpaid invoice again", async () => {
    const { retainerId } = await withCard();
    const retainer = await db.retainer.findUniqueOrThrow({ where: { id: retainerId } });
    const terms = retainerTerms(retainer);
    await changeRetainer({ ...retainer, actor: SYSTEM, retainerId, terms, method: "invoice" });
    expect(await lastMail()).toMatch(/no longer paid by card.*View and pay/);
  });

  test("leaves a rest that is below Stripe's minimum to be paid by hand", async () => {
    const { stripe, actor, orderId } = await withCard();
    await transfer(orderId, FEE - 10);
    await chargeCards();
    expect(intentsAt(stripe)).toEqual([]);
    expect((await orderDetail(actor, orderId)).card).toBeNull();
  });

  test("a decline mails the link and is tried after 3 and 7 days, and a new card at once", async () => {
    const { stripe, client, orderId } = await withCard("declines");
    await chargeCards();
    await receiveAll(stripe);
    expect(await lastMail()).toMatch(/declined.*again on Jan 8, 2027.*invoiceOfOrder/);
    expect(await db.mail.count({ where: { subject: { contains: "was not charged" } } })).toBe(1);

    const tries = [];
    for (let day = 1; day <= 9; day += 1) {
      await chargeAfter(DAY_MS);
      tries.push(stripe.paymentIntents.size);
    }
    expect(tries).toEqual([1, 1, 2, 2, 2, 2, 3, 3, 3]);
    await sendInvoiceReminders();
    expect(await lastMail()).toMatch(/overdue.*will not try it again/);
    expect((await cardChargesOf(SYSTEM, orderId))?.charges[0]?.outcome).toBe(
      "Declined: insufficient funds",
    );

    await saveCard(stripe, client);
    await chargeCards();
    expect((await lastOrder()).status).toBe("paid");
  });

  test.each([
    ["needs-authentication", "canceled", "confirm this payment yourself"],
    ["stolen", "requires_payment_method", "was declined"],
  ] as const)(
    "a card that is %s is not tried again, and Checkout pays",
    async (kind, status, why) => {
      const { stripe, orderId } = await withCard(kind);
      await chargeCards();
      await receiveAll(stripe);
      await chargeAfter(8 * DAY_MS);
      expect(intentsAt(stripe)).toEqual([status]);
      expect(await lastMail()).toContain(why);
      expect(await lastMail()).not.toContain("stolen");

      await stripe.pay(await checkout(orderId));
      await receiveAll(stripe);
      expect(await lastOrder()).toMatchObject({
        status: "paid",
        payments: [{ settlesOrder: true }],
      });
    },
  );

  test("a card that its bank has renewed is charged, and one detached in Stripe is dropped", async () => {
    const { stripe, actor, card } = await withCard();
    await db.savedCard.updateMany({ data: { expiryMonth: "2026-12" } });
    expect((await cardPanel(actor))?.card?.hasExpired).toBe(true);
    await chargeCards();
    expect((await cardPanel(actor))?.card?.hasExpired).toBe(false);

    stripe.detachInDashboard(card.paymentMethodId);
    setClock(FEBRUARY);
    await renewRetainers();
    await chargeCards();
    expect([intentsAt(stripe), await methods()]).toEqual([["succeeded"], ["invoice"]]);
    expect(await lastMail()).toMatch(/no longer saved.*View and pay/);
  });

  test("a refusal is flagged for staff, is no decline, and is not repeated each minute", async () => {
    const { stripe } = await withCard();
    stripe.fail({ ...CHARGING, mode: 400, times: 1 });
    await chargeCards();
    await chargeAfter(MINUTE_MS);
    expect(intentsAt(stripe)).toEqual([]);
    expect(await flagMessages()).toEqual([expect.stringContaining("Stripe refused")]);
    expect(await lastMail()).not.toContain("was not charged");
    await chargeAfter(HOUR_MS);
    expect(intentsAt(stripe)).toEqual(["succeeded"]);
  });

  test("a refund and a dispute reach the invoice, also when they are heard of first", async () => {
    const { stripe } = await withCard();
    stripe.fail({ ...CHARGING, mode: "lose-reply" });
    await expect(chargeCards()).rejects.toThrow();
    const [intent] = stripe.paymentIntents.keys();
    await stripe.refundInDashboard(intent!, FEE / 2);
    await receive(stripe, stripe.events.at(-1)!);
    await stripe.openDispute(intent!);
    await receiveAll(stripe);
    expect((await lastOrder()).lots).toMatchObject([{ totalMinutes: 300, frozenAt: now() }]);
    expect(await checkIntegrity()).toEqual([]);
  });

  test("the health check names the events that an endpoint lacks", async () => {
    const { stripe } = await withCard();
    await chargeCards();
    await chargeAfter(HOUR_MS);
    await receive(stripe, stripe.events[0]!);
    expect(JSON.stringify(await checkWebhook("UTC"))).toContain("payment_intent.succeeded");
    await receiveAll(stripe);
    expect(JSON.stringify(await checkWebhook("UTC"))).not.toContain("payment_intent");
  });
});

describe("an unknown outcome", () => {
  test("case 31: a renewal that Stripe took and nobody recorded is one charge, one invoice and one lot", async () => {
    const { stripe } = await withCard();
    await chargeCards();
    setClock(FEBRUARY);
    await renewRetainers();
    stripe.fail({ ...CHARGING, mode: "lose-reply" });
    await expect(chargeCards()).rejects.toThrow();
    stripe.fail(null);
    expect((await lastOrder()).payments).toEqual([]);

    // Stripe has forgotten the idempotency key by then.
    setClock(fromNow(2 * DAY_MS));
    await renewRetainers();
    await chargeCards();
    expect(intentsAt(stripe)).toEqual(["succeeded", "succeeded"]);
    expect([await db.order.count(), await db.lot.count()]).toEqual([2, 2]);
    expect(await lastOrder()).toMatchObject({
      status: "paid",
      payments: [{}],
      lots: [{ totalMinutes: 600 }],
    });
  });

  test("holds off other payments, and a request that never arrived is sent again", async () => {
    const { stripe, orderId } = await withCard();
    stripe.fail({ ...CHARGING, mode: 429 });
    await expect(chargeCards()).rejects.toThrow();
    stripe.fail(null);
    await expect(checkout(orderId)).rejects.toThrow("saved card is under way");
    await expect(transfer(orderId)).rejects.toThrow("saved card is under way");
    await chargeAfter(MINUTE_MS);
    expect(await db.paymentAttempt.findMany()).toMatchObject([{ status: "paid" }]);
  });

  test("is not sent again once the card is removed, and is given up in time", async () => {
    const { stripe, actor, card, orderId } = await withCard();
    stripe.fail({ ...CHARGING, mode: 429, times: 1 });
    await expect(chargeCards()).rejects.toThrow();
    await removeCard(actor, card.paymentMethodId);
    await chargeAfter(MINUTE_MS);
    await chargeAfter(15 * MINUTE_MS);
    expect(intentsAt(stripe)).toEqual([]);
    await transfer(orderId);
    expect((await lastOrder()).status).toBe("paid");
  });
});

describe("after a restore", () => {
  /** February is renewed and its card tried, and then lost. */
  async function lostRenewal(behaviour: CardBehaviour = "works") {
    const stage = await withCard();
    await chargeCards();
    const restore = await backUp();
    stage.stripe.setCardBehaviour(stage.card.paymentMethodId, behaviour);
    setClock(FEBRUARY);
    await renewRetainers();
    await chargeCards();
    return { ...stage, restore };
  }

  async function expectPaidOnce(stripe: StripeStandIn): Promise<void> {
    expect(intentsAt(stripe).filter((status) => status === "succeeded")).toHaveLength(2);
    expect(await lastOrder()).toMatchObject({
      periodStartsOn: "2027-02-05",
      status: "paid",
      payments: [{ settlesOrder: true }],
    });
    expect([await db.payment.count(), await flagMessages(), await checkIntegrity()]).toEqual([
      2,
      [],
      [],
    ]);
  }

  test.each(["before", "after"])(
    "a charge that is heard of %s its period is made again ends on that invoice",
    async (when) => {
      const { stripe, restore } = await lostRenewal();
      await restore();
      if (when === "before") await receiveAll(stripe);
      await renewRetainers();
      await chargeCards();
      await recoverPaymentsAfterRestore();
      await chargeCards();
      await expectPaidOnce(stripe);
    },
  );

  test("Stripe is asked even if the site does not know that it was restored", async () => {
    const { stripe, restore } = await lostRenewal();
    await restore();
    await db.fact.deleteMany({ where: { key: "lastRestore" } });
    await renewRetainers();
    await chargeCards();
    await expectPaidOnce(stripe);
  });

  test("a period that was paid through Checkout and partly refunded is not charged", async () => {
    const { stripe, card, restore } = await lostRenewal("declines");
    const page = await checkout((await lastOrder()).id);
    await stripe.pay(page);
    await stripe.refundInDashboard(stripe.sessions.get(page)!.payment_intent!, FEE / 4);
    stripe.setCardBehaviour(card.paymentMethodId, "works");
    await restore();
    await recoverPaymentsAfterRestore();
    await renewRetainers();
    await chargeCards();
    await expectPaidOnce(stripe);
    expect((await lastOrder()).lots).toMatchObject([{ totalMinutes: 450 }]);
  });

  test("a lost decline still counts as a try", async () => {
    const { stripe, restore } = await lostRenewal("declines");
    await restore();
    await recoverPaymentsAfterRestore();
    await renewRetainers();
    await chargeCards();
    expect(intentsAt(stripe)).toEqual(["succeeded", "requires_payment_method"]);
    expect(await lastMail()).toContain("again on Feb 8, 2027");
  });

  test("a card that was saved since the backup returns with its consent", async () => {
    const { stripe, client } = await retainedClient();
    const restore = await backUp();
    const card = await saveCard(stripe, client);
    await chargeCards();
    await restore();
    await recoverPaymentsAfterRestore();
    await chargeCards();
    expect(await db.savedCard.findMany()).toEqual([card]);
    expect([intentsAt(stripe), (await lastOrder()).status]).toEqual([["succeeded"], "paid"]);
  });
});
