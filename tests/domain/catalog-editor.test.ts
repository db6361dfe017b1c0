import { beforeEach, describe, expect, test } from "vitest";
import { asPerson, asStaff, SYSTEM } from "~/domain/access/principal";
import { addDays } from "~/domain/basics/days";
import { archiveEffects } from "~/domain/catalog-editor/archive-effects.server";
import type { ProductKind } from "~/domain/catalog-editor/kinds";
import {
  addProduct,
  editProduct,
  moveProduct,
  setProductArchived,
} from "~/domain/catalog-editor/products.server";
import {
  productSchema,
  serviceSchema,
  typedProduct,
  typedService,
} from "~/domain/catalog-editor/schemas.server";
import {
  addService,
  archiveService,
  canBeBooked,
  editService,
  findService,
  moveService,
  restoreService,
} from "~/domain/catalog-editor/services.server";
import { rateOn } from "~/domain/catalog/rate-history.server";
import { idsOf } from "~/domain/catalog/services";
import {
  activeServices,
  findProduct,
  pricedServices,
  serviceIds,
  serviceName,
  soldProducts,
} from "~/domain/catalog/store.server";
import { expiryDate } from "~/domain/ledger/expiry.server";
import { publishedSite } from "~/domain/pages/store.server";
import { fulfilCheckout } from "~/domain/payments/fulfil.server";
import { markOrderPaid } from "~/domain/payments/record-payment.server";
import { matchChoices } from "~/domain/reconciliation/match-payment.server";
import { chooseBalance } from "~/domain/scheduling/balances.server";
import { businessDate } from "~/domain/settings/books.server";
import { currentOffer } from "~/domain/shop/offer.server";
import { placeOrder } from "~/domain/shop/place-order.server";
import { ticketCategories, ticketServiceName } from "~/domain/tickets/services.server";
import { setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { packageHint, trueToCatalog } from "~/web/pages/shop-claims.server";
import { listedRates, loadShop } from "~/web/pages/shop.server";
import {
  buy,
  checkout,
  configure,
  makeAdmin,
  makeClient,
  order,
} from "../../sandbox/samples/factories";
import { freshDatabase, freshShop } from "../support/domain";
import { work } from "../support/work";

type Typed = Record<string, string>;

const asPosted = (saved: object) =>
  Object.fromEntries(Object.entries(saved).map(([name, value]) => [name, String(value ?? "")]));
const add = (name: string, typed: Typed = {}) =>
  addService(SYSTEM, serviceSchema.parse({ name, rate: "120", ...typed }));
const addOfKind = (kind: ProductKind, typed: Typed) =>
  addProduct(SYSTEM, kind, productSchema(kind).parse(typed));
const shopAt = (query = "") =>
  loadShop(
    new URL(`http://localhost/consult?${query}`),
    currentOffer(false),
    publishedSite().pages.consult.types,
  );

async function edit(id: string, typed: Typed, testMode = false) {
  const saved = asPosted(typedService(await findService(SYSTEM, id)));
  return editService({
    actor: SYSTEM,
    id,
    details: serviceSchema.parse({ ...saved, ...typed }),
    testMode,
  });
}

function change(id: string, typed: Typed) {
  const product = findProduct(id)!;
  return editProduct(
    SYSTEM,
    id,
    productSchema(product.kind).parse({ ...asPosted(typedProduct(product)), ...typed }),
  );
}

async function archiveKinds(...kinds: ProductKind[]) {
  for (const { id, kind } of soldProducts())
    if (kinds.includes(kind)) await setProductArchived(SYSTEM, id, true);
}

describe("on a site that invoices", () => {
  beforeEach(async () => {
    await freshDatabase();
  });

  test("a service's id is its name as a slug, and never one that is taken or reserved", async () => {
    await edit("web-development", { name: "Websites" });
    const names = [
      "Café & Menü Design",
      "Web Development",
      "Дизайн",
      "設計",
      "2025",
      "Any!",
      "New",
      "Phone",
      "Rates",
      "C++",
      "C#",
    ];
    const ids = [];
    for (const name of names) ids.push(await add(name));
    expect(ids).toEqual([
      "cafe-menu-design",
      "web-development-2",
      "service",
      "service-2",
      "service-2025",
      "any-2",
      "new-2",
      "phone-2",
      "rates-2",
      "c",
      "c-2",
    ]);
    expect(
      new Set(
        activeServices()
          .slice(0, 12)
          .map(({ color }) => color),
      ).size,
    ).toBe(12);

    await archiveService(SYSTEM, "crm-solutions");
    await expect(add("crm solutions")).rejects.toThrow(
      "An archived service is named CRM Solutions",
    );
    await expect(add("WEBSITES")).rejects.toThrow("There is a service named Websites already");
    await expect(add("any")).rejects.toThrow("kept for hours that pay for any service");
    await expect(edit("c", { name: "Websites" })).rejects.toThrow("already");
    expect(serviceSchema.safeParse({ name: "***", rate: "1" }).success).toBe(false);
  });

  test("a new service is sold with every product, and one for logging is not", async () => {
    const client = await makeClient();
    await add("Data Audits");
    await add("Admin", { rate: "0", use: "unsold" });
    expect(await buy(client, "package-starter", { service: "data-audits" })).toMatchObject({
      priceCents: 57_000,
    });
    await expect(order(client, "hours-1", { service: "admin" })).rejects.toThrow("listed services");
    await expect(edit("admin", { use: "sold" })).rejects.toThrow("Stripe takes no payment under");
  });

  test("a rate changed here has its history, and is locked in test mode", async () => {
    const [client, owner] = [await makeClient(), await makeAdmin()];
    await work(owner, client, { service: "crm-solutions", minutes: 30 });
    await expect(edit("crm-solutions", { rate: "200" }, true)).rejects.toThrow("test mode");
    await edit("crm-solutions", { rate: "200" });
    const on = (date: string) =>
      rateOn(db, { clientId: client.clientId, service: "crm-solutions" }, date);
    expect([await on(addDays(businessDate(), -1)), await on(businessDate())]).toEqual([
      15_000, 20_000,
    ]);
  });

  test("no change leaves a price that Stripe would refuse, at a client's own rate either", async () => {
    await expect(add("Cheap", { rate: "1" })).rejects.toThrow("15 Minute Session would cost $0.25");
    await expect(add("Dear", { rate: "40000" })).rejects.toThrow("no payment over");
    expect(serviceIds()).toHaveLength(4);

    await add("Cheap", { rate: "3" });
    await expect(addOfKind("minutes", { length: "5" })).rejects.toThrow("At the Cheap rate");
    await archiveService(SYSTEM, "cheap");
    await addOfKind("minutes", { length: "5" });
    await expect(restoreService(SYSTEM, "cheap")).rejects.toThrow("5 Minute Session");

    const { clientId } = await makeClient();
    await db.clientRate.create({ data: { clientId, service: "crm-solutions", rateCents: 600 } });
    await expect(change("minutes-5", { discount: "50%" })).rejects.toThrow(
      "a client's own CRM Solutions rate",
    );
    expect(findProduct("minutes-5")?.discountPercent).toBe(0);
  });

  test("archiving says what it touches, leaves the hours usable, and spares the last service", async () => {
    const [client, other, owner] = [await makeClient(), await makeClient(), await makeAdmin()];
    const service = "web-development";
    await buy(client, "hours-2");
    await buy(client, "minutes-30");
    await order(other, "hours-1");
    await db.clientRate.create({ data: { clientId: other.clientId, service, rateCents: 9000 } });
    expect((await archiveEffects(SYSTEM, service)).touches.map(({ what }) => what)).toEqual([
      "2h 30m that clients hold",
      "1 unfinished session",
      "1 unpaid order",
      "1 client with a rate of their own",
    ]);

    for (const id of serviceIds().slice(0, 3)) await archiveService(SYSTEM, id);
    await expect(archiveService(SYSTEM, "business-strategy")).rejects.toThrow("only service");
    await expect(archiveService(SYSTEM, "any")).rejects.toThrow("cannot be archived");

    await work(owner, client, { service, minutes: 45 });
    const { chosen } = await chooseBalance(db, {
      clientId: client.clientId,
      service,
      isTest: false,
    });
    expect(chosen?.availableMinutes).toBe(75);
    await expect(work(owner, other, { service, minutes: 45 })).rejects.toThrow("is archived");
    await db.retainer.create({
      data: {
        clientId: other.clientId,
        service,
        name: "Care",
        feeCents: 100,
        minutes: 60,
        overageRateCents: 100,
        startsOn: "2099-01-01",
        renewsOn: "2099-01-01",
        createdAt: new Date(),
      },
    });
    await expect(work(owner, other, { service, minutes: 45 })).resolves.toBeDefined();
  });

  test("a move asked for twice is made once, and every change is audited once", async () => {
    for (let press = 0; press < 2; press += 1) {
      await moveService(SYSTEM, { id: "crm-solutions", beforeId: "ai-integration" });
      await moveProduct(SYSTEM, { id: "hours-2", beforeId: "hours-1" });
      await edit("crm-solutions", { name: "CRM", points: "One\n\n Two \nOne" });
      await change("hours-4", { length: "5:30" });
      await setProductArchived(SYSTEM, "hours-3", true);
      await archiveService(SYSTEM, "ai-integration");
    }
    await addOfKind("hours", { length: "3" });
    await expect(setProductArchived(SYSTEM, "hours-3", false)).rejects.toThrow("on sale already");

    expect(activeServices()[1]).toMatchObject({ name: "CRM", points: "One\nTwo" });
    const hours = soldProducts().filter(({ kind }) => kind === "hours");
    expect(hours.map(({ id, name }) => `${id} ${name}`)).toEqual([
      "hours-2 2 Hours",
      "hours-1 1 Hour",
      "hours-3-2 3 Hours",
      "hours-4 5 Hours 30 Minutes",
    ]);
    const audit = await db.auditEvent.findMany({ orderBy: { id: "asc" } });
    expect(audit.map(({ action }) => action)).toEqual([
      "service.moved",
      "product.moved",
      "service.changed",
      "product.changed",
      "product.archived",
      "service.archived",
      "product.added",
    ]);
  });

  test("a service that no calendar takes is known to be unbookable", async () => {
    const id = await add("Audits");
    expect(await canBeBooked(id)).toBe(true);
    const { id: calendarId } = await db.calendar.findFirstOrThrow();
    await db.calendarService.create({ data: { calendarId, service: "crm-solutions" } });
    expect(await canBeBooked(id)).toBe(false);
  });

  test("the low-balance mail offers only hours that the shop has", async () => {
    const owner = await makeAdmin();
    const [first, second] = [await makeClient(), await makeClient()];
    for (const client of [first, second]) await buy(client, "hours-1");
    await archiveService(SYSTEM, "web-development");
    await work(owner, first, { service: "web-development", minutes: 30 });
    await edit("any", { use: "sold", rate: "180" });
    await work(owner, second, { service: "web-development", minutes: 30 });
    const mailTo = ({ email }: { email: string }) =>
      db.mail.findFirst({ where: { recipient: email, subject: { contains: "running low" } } });
    expect((await mailTo(first))?.content).toMatchObject({
      paragraphs: ["If you would like more time, write to hello@example.com."],
      button: { path: "/consultant/hours" },
    });
    expect((await mailTo(second))?.content).toMatchObject({
      button: { path: "/consult?service=any&type=hours" },
    });
  });

  test("a stray payment can be matched to what it bought, although that is archived", async () => {
    await archiveService(SYSTEM, "web-development");
    await setProductArchived(SYSTEM, "hours-2", true);
    const offered = (bought: object) => idsOf(Object.values(matchChoices(bought)).flat());
    const named = offered({ service: "web-development", product: "hours-2" });
    expect(named.filter((id) => !offered({}).includes(id))).toEqual(["web-development", "hours-2"]);
  });

  test("in portal-only mode a ticket is about a real service, by the catalogue's name", async () => {
    await configure("website", { mode: "shop" });
    await edit("any", { use: "sold", rate: "180" });
    await edit(await add("Logo Design"), { name: "Marks" });
    const names = ticketCategories()[0]?.services.map(({ value }) => ticketServiceName(value));
    expect(names).toEqual(serviceIds().map(serviceName));
    expect(names).toContain("Marks");
  });

  test("only an owner changes the catalogue", async () => {
    const bookkeeper = asStaff(await makeAdmin({ staffRole: "bookkeeper" }));
    await expect(archiveService(bookkeeper, "crm-solutions")).rejects.toMatchObject({
      code: "forbidden",
    });
    await expect(setProductArchived(bookkeeper, "hours-1", true)).rejects.toMatchObject({
      code: "forbidden",
    });
  });

  test("validity runs from the day that the lot opens, as it was when ordered", async () => {
    setClock(new Date("2027-08-10T15:00:00Z"));
    await change("package-starter", { validMonths: "6" });
    const orderId = await order(await makeClient(), "package-starter");
    await change("package-starter", { validMonths: "1" });
    setClock(new Date("2027-08-31T15:00:00Z"));
    await markOrderPaid({ actor: SYSTEM, orderId });
    expect(expiryDate((await db.lot.findFirstOrThrow()).expiresAt)).toBe("2028-02-29");
    const documents = await db.billingDocument.findMany();
    expect(documents.map(({ lines }) => lines)).toMatchObject(
      Array(2).fill([{ detail: "Starter Package. Valid for 6 months" }]),
    );
  });

  test.each([
    [
      { length: "1", discount: "0" },
      "from 5h 0m with no expiry to 1h 0m with no expiry, for $150.00",
    ],
    [{ validMonths: "3" }, "to 5h 0m valid for 3 months"],
    [{ discount: "1" }, "from $712.50 to $742.50"],
  ])("a page from before a change of %o orders nothing", async (typed, message) => {
    const shownPricing = currentOffer(false);
    await change("package-starter", typed);
    const purchase = { service: "web-development", product: "package-starter", testMode: false };
    await expect(
      placeOrder({ ...purchase, actor: asPerson(await makeClient()), shownPricing }),
    ).rejects.toThrow(message);
    expect(await db.order.count()).toBe(0);
  });

  test("hours for any service are sold once turned on, but never as a session", async () => {
    const client = await makeClient();
    const service = "any";
    await expect(order(client, "hours-2", { service })).rejects.toThrow("listed services");
    expect(idsOf(pricedServices())).not.toContain(service);
    await edit(service, { use: "sold", rate: "180" });
    expect(idsOf(pricedServices())).toContain(service);
    expect(shopAt("service=any").types.map(({ type }) => type)).toEqual(["hours", "packages"]);
    await expect(order(client, "minutes-30", { service })).rejects.toThrow("listed products");
    expect(await buy(client, "hours-2", { service })).toMatchObject({ priceCents: 36_000 });
    const { balances } = await chooseBalance(db, {
      clientId: client.clientId,
      service: null,
      isTest: false,
    });
    expect(balances.map((balance) => balance.service)).toEqual(serviceIds());
  });

  test("the shop skips a step without a choice, and its texts follow what is on sale", async () => {
    const { home, consult } = publishedSite().pages;
    const steps = () => shopAt().steps.map(({ label }) => label);
    const claims = () => {
      const { rates } = trueToCatalog(home);
      return [
        trueToCatalog(consult.hero).lede.split(".")[0],
        rates?.heading,
        rates?.text,
        packageHint(),
      ];
    };
    const packagesText = () => shopAt("service=web-development&type=packages").types[0]?.text;
    expect(trueToCatalog([home, consult.hero])).toEqual([home, consult.hero]);
    expect(packagesText()).toBe(
      "A bank of hours for ongoing work, at 5% to 20% off the hourly rate.",
    );
    expect(packageHint()).toBe("Packages of five hours or more cost less by the hour.");
    await change("package-starter", { discount: "" });
    expect(packagesText()).toContain("at up to 20% off");
    expect(packageHint()).toContain("10 hours or more");
    await change("quick-120", { discount: "20" });
    expect(packageHint()).toBeNull();

    for (const id of serviceIds().slice(1)) await archiveService(SYSTEM, id);
    expect(steps()).toEqual(["Options", "Select Package"]);
    await archiveKinds("minutes", "package");
    expect(shopAt()).toMatchObject({
      selection: { service: "web-development", type: "hours" },
      current: 0,
    });
    expect(claims()).toEqual([
      "Buy an hour or 4 hours",
      "Just need an expert for an hour?",
      "Buy consulting time by the hour.",
      null,
    ]);

    await archiveKinds("hours");
    expect([shopAt().services, listedRates(currentOffer(false))]).toEqual([[], []]);
    expect(idsOf(currentOffer(false).products)).toContain("quick-30");
  });
});

test("an open checkout is paid and receipted as it was ordered, whatever has changed since", async () => {
  const stripe = await freshShop();
  const session = await checkout(await order(await makeClient(), "hours-2"));
  await change("hours-2", { length: "6", discount: "10", validMonths: "1" });
  await setProductArchived(SYSTEM, "hours-2", true);
  await edit("web-development", { name: "Websites", rate: "10" });
  await archiveService(SYSTEM, "web-development");
  await stripe.pay(session);
  await fulfilCheckout(session);

  expect(await db.lot.findMany()).toMatchObject([
    { totalMinutes: 120, priceCents: 30_000, expiresAt: null },
  ]);
  const { lines } = await db.billingDocument.findFirstOrThrow();
  expect(lines).toMatchObject([{ title: "Web Development consulting", detail: "2 Hours" }]);
});
