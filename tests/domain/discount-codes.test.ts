import { expect, test } from "vitest";
import { asPerson, asStaff, SYSTEM, VISITOR } from "~/domain/access/principal";
import { siteFormats } from "~/domain/basics/formats";
import { PAGE_SIZE } from "~/domain/basics/paging";
import { codeTerms } from "~/domain/discounts/code";
import { listCodes, listUses } from "~/domain/discounts/lists.server";
import { editCode, readCode, setCodeArchived } from "~/domain/discounts/manage.server";
import { codeSchema } from "~/domain/discounts/schema.server";
import { servicesWithCodes } from "~/domain/discounts/usable.server";
import { closeAbandonedOrders } from "~/domain/payments/abandoned.server";
import { cancelOrder } from "~/domain/payments/close-order.server";
import { issueCreditNote } from "~/domain/payments/credit-note.server";
import { fulfilCheckout } from "~/domain/payments/fulfil.server";
import { sweepCheckouts } from "~/domain/payments/sweep.server";
import { withdrawOrders } from "~/domain/receivables/credit.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { periodOf } from "~/domain/reports/month-end/period.server";
import { saveFormats } from "~/domain/settings-page/formats.server";
import { buy, reviewPurchase } from "~/domain/shop/buy.server";
import { offerFor, shopOfferFor } from "~/domain/shop/offer.server";
import type { Purchase } from "~/domain/shop/place-order.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { startAccountingExport } from "~/domain/transfer/accounting/download.server";
import { now, setClock } from "~/platform/clock";
import { db, transact, type User } from "~/platform/db/client.server";
import { shownPricing } from "~/ui/shop/shown-pricing";
import { makeCode } from "../../sandbox/samples/discounts";
import { configure, makeAdmin, makeClient, order } from "../../sandbox/samples/factories";
import { freshDatabase, freshShop } from "../support/domain";
import { documentsOf, taxSiteAt, VAT } from "../support/invoices";
import { mergeInto } from "../support/merging";
import { expectToTie, read, readAll } from "../support/money-reports";
import {
  flagMessages,
  mailSubjects,
  minutesOf,
  receiveAll,
  totalRevenue,
} from "../support/payments";
import { elapse } from "../support/sessions";

const MARCH = { from: "2027-03-01", to: "2027-03-31" };
const UNUSABLE = "It may be mistyped, out of date, used up or for another service.";
const RAN_OUT = "That discount code can no longer be used, so nothing was ordered.";

/** Two hours for $300, with the code SPRING. */
function choice(client: User, changes: Partial<Purchase> = {}): Purchase {
  const thing = { service: "web-development", product: "hours-2", testMode: false };
  return { actor: asPerson(client), ...thing, discountCode: "SPRING", ...changes };
}

const review = (client: User, changes?: Partial<Purchase>) =>
  reviewPurchase(choice(client, changes));

/** Reads the page that asks for confirmation, and returns its button. */
async function confirmation(client: User, changes: Partial<Purchase> = {}) {
  const purchase = choice(client, changes);
  const { priceCents, similar } = await reviewPurchase(purchase);
  const offer = await offerFor(purchase);
  const shown = {
    shownPricing: JSON.parse(shownPricing(offer, offer.products)),
    shownOrderIds: similar.map(({ id }) => id),
    shownDiscount: { code: purchase.discountCode!, totalCents: priceCents },
  };
  return () => buy({ ...purchase, ...shown }, "/consult");
}

const confirm = async (client: User, changes?: Partial<Purchase>) =>
  (await confirmation(client, changes))();

async function openShop() {
  const stripe = await freshShop();
  setClock("2027-03-12T15:00:00Z");
  stripe.now = now;
  await configure("billing", { offerInvoice: true });
  const lastPage = () => [...stripe.sessions.keys()].at(-1)!;
  return { stripe, lastPage, client: await makeClient() };
}

const uses = async () => (await listCodes(SYSTEM, 1)).rows[0]!.uses;
const statuses = async () =>
  (await db.order.findMany({ orderBy: { id: "asc" } })).map(({ status }) => status);
const codeServices = async (client: User) => (await offerFor(choice(client))).codeServices;

test("case 27: of ten buyers who use a code with one use left, one gets the discount", async () => {
  const { stripe, client } = await openShop();
  await makeCode({ maxUses: 2 });
  await confirm(client, { method: "invoice" });
  const buttons = [];
  for (let count = 0; count < 10; count++) buttons.push(await confirmation(await makeClient()));

  const outcomes = await Promise.all(
    buttons.map((press) =>
      press().then(
        ({ state }) => state,
        ({ message }) => message,
      ),
    ),
  );
  expect(outcomes.toSorted()).toEqual([...Array(9).fill(RAN_OUT), "checkout"]);
  expect([...stripe.sessions.values()]).toMatchObject([{ amount_total: 24_000 }]);
  expect([await uses(), await db.order.count()]).toEqual([2, 2]);
});

test("the books, the receipt and each refund go by what was paid", async () => {
  const { stripe, lastPage, client } = await openShop();
  await taxSiteAt(VAT);
  const id = await makeCode();
  await confirm(client, { discountCode: " spr ing\u00a0" });
  expect(stripe.sessions.get(lastPage())).toMatchObject({ amount_total: 28_560 });
  await stripe.pay(lastPage());
  await receiveAll(stripe);
  await editCode(SYSTEM, id, { ...codeTerms(await readCode(SYSTEM, id)), code: "AUTUMN" });

  const payment = await db.payment.findFirstOrThrow();
  expect(await db.lot.findMany()).toMatchObject([{ totalMinutes: 120, priceCents: 24_000 }]);
  expect(await documentsOf(payment.orderId!)).toMatchObject([
    {
      totalCents: 28_560,
      lines: [{ amountCents: 24_000, detail: "2 Hours. $300.00 less $60.00 with the code SPRING" }],
    },
  ]);
  expect((await readAll(MARCH)).byInvoice.figures).toMatchObject({ Net: 24_000, Total: 28_560 });
  const xero = await startAccountingExport({
    actor: SYSTEM,
    name: "xero",
    period: periodOf(MARCH),
  });
  expect("csv" in xero && xero.csv).toMatch(/with the code SPRING.*,240(\.00)?,.*45\.60?/);
  expect(await listUses(SYSTEM, id, 1)).toMatchObject({ code: "AUTUMN", discountCents: 6000 });

  const refund = (amountCents?: number) =>
    refundPayment({ actor: SYSTEM, paymentId: payment.id, amountCents });
  const books = async () => [await minutesOf(client), await totalRevenue()];
  await expect(refund(28_561)).rejects.toThrow("$285.60");
  await refund(7140);
  expect(await books()).toEqual([90, 18_000]);
  await stripe.refundInDashboard(payment.paymentIntentId!, 7140);
  await receiveAll(stripe);
  expect(await books()).toEqual([60, 12_000]);
  expect((await read("prepaid", MARCH)).figures).toMatchObject({ Sold: 24_000, Closing: 12_000 });
  await refund();
  expect(await books()).toEqual([0, 0]);
  expect([...stripe.refunds.values()].map(({ amount }) => amount)).toEqual([7140, 7140, 14_280]);

  expectToTie(await readAll(MARCH));
  expect(await uses()).toBe(1);
  expect(await checkIntegrity()).toEqual([]);
  await db.order.updateMany({ data: { discountCodeId: null } });
  expect(await checkIntegrity()).toEqual([expect.stringContaining("about its discount code")]);
});

test("a total of zero opens the hours with an invoice, once, and Stripe hears nothing", async () => {
  const { stripe, client } = await openShop();
  await configure("billing", { offerInvoice: false });
  await taxSiteAt(VAT);
  await makeCode({ amountCents: 50_000, maxUsesPerClient: 1 });
  const press = await confirmation(client, {
    actor: { ...asPerson(client), submissionKey: "one form" },
  });
  const [first, second] = await Promise.all([press(), press()]);

  const { id: orderId } = await db.order.findFirstOrThrow();
  expect([first, second]).toEqual(Array(2).fill({ state: "free", orderId }));
  expect(await db.lot.findMany()).toMatchObject([{ totalMinutes: 120, priceCents: 0 }]);
  expect(await documentsOf(orderId)).toMatchObject([{ kind: "invoice", totalCents: 0 }]);
  expect((await mailSubjects(client)).at(-1)).toMatch(/^Invoice INV-00001/);
  expect([stripe.sessions.size, await db.payment.count()]).toEqual([0, 0]);
  expectToTie(await readAll(MARCH));
  expect(await checkIntegrity()).toEqual([]);

  await issueCreditNote({ actor: SYSTEM, orderId });
  expect([await minutesOf(client), await uses()]).toEqual([0, 0]);
  await confirm(client, { product: "minutes-30" });
  expect(await db.consultingSession.findMany()).toMatchObject([{ minutes: 30, status: "pending" }]);
  expect(await checkIntegrity()).toEqual([]);
});

test("a client on terms gets a free session once, and owes nothing", async () => {
  const { client } = await openShop();
  await db.client.update({ where: { id: client.clientId }, data: { termsDays: 30 } });
  await makeCode({ percent: 100 });
  const outcome = await confirm(client, { product: "minutes-30", method: "invoice" });

  expect(outcome.state).toBe("free");
  expect(await db.order.findMany()).toMatchObject([{ status: "paid", outstandingCents: 0 }]);
  expect(await db.lot.findMany()).toMatchObject([{ totalMinutes: 30, priceCents: 0 }]);
  expect(await db.consultingSession.count()).toBe(1);
  expectToTie(await readAll(MARCH));
  expect(await checkIntegrity()).toEqual([]);
});

test("in yen, an amount is whole yen in the form, at Stripe and in a refund", async () => {
  const { stripe, lastPage, client } = await openShop();
  await saveFormats(SYSTEM, { ...siteFormats(), currency: "jpy" });
  await taxSiteAt(VAT);
  await makeCode(codeSchema.parse({ name: "spring", type: "amount", size: "¥1,001" }));
  await confirm(client);
  expect(stripe.sessions.get(lastPage())).toMatchObject({ amount_total: 34_509, currency: "jpy" });
  await stripe.pay(lastPage());
  await receiveAll(stripe);

  const { paymentIntentId } = await db.payment.findFirstOrThrow();
  await stripe.refundInDashboard(paymentIntentId!, 34_509);
  await receiveAll(stripe);
  expect([await minutesOf(client), await totalRevenue()]).toEqual([0, 0]);
  expectToTie(await readAll(MARCH));
  expect(await checkIntegrity()).toEqual([]);
});

test("a rest that is too small for Stripe comes off too", async () => {
  await freshDatabase();
  const client = await makeClient();
  await makeCode({ code: "LEAVES49", amountCents: 29_951 });
  await makeCode({ code: "LEAVES50", amountCents: 29_950 });
  expect(await review(client, { discountCode: "leaves49" })).toMatchObject({
    priceCents: 0,
    discount: { cents: 30_000, waivedCents: 49 },
  });
  expect(await review(client, { discountCode: "leaves50" })).toMatchObject({ priceCents: 50 });
  await taxSiteAt(VAT);
  expect(await review(client, { discountCode: "leaves49" })).toMatchObject({ priceCents: 58 });
});

test("a code holds on its days in the business zone and for its services, and no refusal says why", async () => {
  await freshDatabase();
  await configure("site", { timeZone: "Pacific/Auckland" });
  setClock("2027-03-11T10:59:00Z");
  const client = await makeClient();
  const days = { startsOn: "2027-03-12", endsOn: "2027-03-12" };
  const id = await makeCode({ ...days, services: ["web-development"] });
  const expectRefused = (changes?: Partial<Purchase>) =>
    expect(review(client, changes)).rejects.toThrow(UNUSABLE);

  await expectRefused();
  expect(await codeServices(client)).toEqual([]);
  elapse(1);
  expect(await codeServices(client)).toEqual(["web-development"]);
  await expectRefused({ service: "crm-solutions" });
  await expectRefused({ discountCode: "SPRING2" });
  await setCodeArchived(SYSTEM, id, true);
  await expectRefused();
  await setCodeArchived(SYSTEM, id, false);
  setClock("2027-03-12T10:59:00Z");
  const press = await confirmation(client);
  elapse(1);
  await expectRefused();
  await expect(press()).rejects.toThrow(RAN_OUT);
  expect(await statuses()).toEqual([]);
});

test("a code that was changed after it was shown orders nothing", async () => {
  await freshDatabase();
  const id = await makeCode();
  const press = await confirmation(await makeClient());
  await editCode(SYSTEM, id, { ...codeTerms(await readCode(SYSTEM, id)), percent: 10 });
  await expect(press()).rejects.toThrow("changed from $240.00 to $270.00, so nothing was ordered");
  expect(await statuses()).toEqual([]);
});

test("a buyer's own unfinished checkout never keeps them from the last use", async () => {
  const { stripe, lastPage, client } = await openShop();
  await makeCode({ maxUses: 1, maxUsesPerClient: 1 });
  await confirm(client);
  expect(await codeServices(await makeClient())).toEqual([]);
  expect(await codeServices(client)).toContain("web-development");

  await confirm(client);
  expect(await statuses()).toEqual(["open"]);
  await confirm(client, { product: "hours-1" });
  expect(await statuses()).toEqual(["cancelled", "open"]);
  expect([...stripe.sessions.values()].map(({ status }) => status)).toEqual(["expired", "open"]);

  // Paid in another tab, and the webhook has not come yet.
  await stripe.pay(lastPage());
  await expect(confirm(client, { method: "invoice" })).rejects.toThrow(RAN_OUT);
  expect(await statuses()).toEqual(["cancelled", "paid"]);
  await expect(review(client)).rejects.toThrow("Your account has already used that code");
});

test("an order that closes unpaid gives its use back, and late money for it is booked", async () => {
  const { stripe, lastPage, client } = await openShop();
  await makeCode({ maxUses: 1 });
  await confirm(client);
  elapse(61);
  await stripe.expire(lastPage());
  await sweepCheckouts();
  await closeAbandonedOrders();
  expect(await uses()).toBe(0);

  const orderId = await order(client, "hours-2", { code: "SPRING", method: "invoice" });
  expect(await uses()).toBe(1);
  await cancelOrder({ actor: asPerson(client), orderId });
  await confirm(client);
  await transact((tx) => withdrawOrders(tx, SYSTEM, { clientId: client.clientId }));
  await order(await makeClient(), "hours-2", { code: "SPRING" });
  await stripe.pay(lastPage());
  await fulfilCheckout(lastPage());

  expect(await flagMessages()).toEqual([
    "Stripe took $240.00 for an order that was cancelled. No minutes were granted.",
  ]);
  expect([await uses(), await minutesOf(client), await totalRevenue()]).toEqual([1, 0, 24_000]);
  expect(await checkIntegrity()).toEqual([]);
});

test("test orders use up nothing, and merged clients share one limit", async () => {
  await freshDatabase();
  await makeCode({ maxUses: 3, maxUsesPerClient: 2 });
  const [first, second] = [await makeClient(), await makeClient()];
  for (const product of ["hours-1", "hours-2", "quick-15"]) {
    await confirm(first, { product, testMode: true });
  }
  expect(await db.order.findFirst()).toMatchObject({ priceCents: 80, isTest: true });
  expect(await uses()).toBe(0);

  await confirm(first);
  await confirm(second);
  await mergeInto(second.clientId, first.clientId);
  await expect(review(first)).rejects.toThrow("Your account has already used that code");
  expect(await review(await makeClient())).toMatchObject({ priceCents: 24_000 });
});

test("the owner's form takes what people type, and names what is wrong", async () => {
  await freshDatabase();
  const typed = { name: " spring – ２７ ", type: "percent", size: "15 %", "for-any": "on" };
  expect(codeSchema.parse(typed)).toMatchObject({
    code: "SPRING-27",
    percent: 15,
    amountCents: null,
    services: ["any"],
  });
  const faults = (changes: object) =>
    codeSchema.safeParse({ ...typed, ...changes }).error?.issues.map(({ path }) => path[0]);
  expect(faults({ name: "=1+1", size: "101", maxUses: "0" })).toEqual(["name", "maxUses", "size"]);
  expect(faults({ type: "amount", size: "15%" })).toEqual(["size"]);
  expect(faults({ type: "amount", size: "$0" })).toEqual(["size"]);
  expect(faults({ startsOn: "2027-03-12", endsOn: "2027-03-11" })).toEqual(["endsOn"]);

  await expect(makeCode({ endsOn: "2020-01-01" })).rejects.toThrow("That day has passed");
  await setCodeArchived(SYSTEM, await makeCode(), true);
  await expect(makeCode()).rejects.toThrow("SPRING is an archived code");
  const bookkeeper = asStaff({ ...(await makeAdmin()), staffRole: "bookkeeper" });
  await expect(makeCode({ code: "MINE" }, bookkeeper)).rejects.toMatchObject({ code: "forbidden" });
});

test("a visitor hears of codes only for a service that has one with a use left", async () => {
  const { client } = await openShop();
  const hinted = async () => (await shopOfferFor({ actor: VISITOR, testMode: false })).codeServices;
  expect(await hinted()).toEqual([]);

  await makeCode({ services: ["web-development"], maxUses: 2, maxUsesPerClient: 1 });
  await confirm(client, { method: "invoice" });
  expect(await hinted()).toEqual(["web-development"]);
  await confirm(await makeClient(), { method: "invoice" });
  expect(await hinted()).toEqual([]);
});

test("an old code is offered behind many newer ones for another service", async () => {
  await freshDatabase();
  const { clientId } = await makeClient();
  await makeCode({ services: ["ai-integration"] });
  for (let index = 0; index < PAGE_SIZE; index += 1) {
    await makeCode({ code: `WEB${index}`, services: ["web-development"] });
  }
  const services = ["web-development", "ai-integration"];
  expect(await servicesWithCodes(db, clientId, [...services, "crm-solutions"])).toEqual(services);
});
