import { expect, test } from "vitest";
import { asPerson, asStaff, type Principal, SYSTEM } from "~/domain/access/principal";
import { updateBillingDetails } from "~/domain/accounts/profile.server";
import { siteFormats } from "~/domain/basics/formats";
import { soldProducts } from "~/domain/catalog/store.server";
import { setTaxTreatment, treatmentChoice } from "~/domain/clients/tax-treatment.server";
import { saveFormats } from "~/domain/settings-page/formats.server";
import { saveSettings } from "~/domain/settings-page/save.server";
import { settingsSchema } from "~/domain/settings-page/schemas.server";
import { settings } from "~/domain/settings/store.server";
import { offerFor } from "~/domain/shop/offer.server";
import { placeOrder } from "~/domain/shop/place-order.server";
import type { ShownPricing } from "~/domain/shop/shown-prices";
import { taxRateSchema } from "~/domain/tax/fields";
import {
  addTaxRate,
  archiveTaxRate,
  restoreTaxRate,
  setDefaultTaxRate,
} from "~/domain/tax/manage.server";
import { clientTax } from "~/domain/tax/rates.server";
import { db } from "~/platform/db/client.server";
import { shownPricing } from "~/ui/shop/shown-pricing";
import { configure, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { freshDatabase, freshShop } from "../support/domain";
import { settingsForm } from "../support/settings-form";

const HOUR = { service: "web-development", product: "hours-1", testMode: false };

const addRate = (fields: Record<string, string>) => addTaxRate(SYSTEM, taxRateSchema.parse(fields));

test.each([
  ["19", 19_000],
  ["9.975", 9975],
  ["9,975 %", 9975],
  ["７．７％", 7700],
  [".5", 500],
  ["20.0000", 20_000],
  ["0", 0],
  ["100", 100_000],
  ["100.001", undefined],
  ["9.9751", undefined],
  ["-5", undefined],
  ["%", undefined],
  ["1e1", undefined],
])("the percent %j is read as %j", (percent, rate) => {
  expect(taxRateSchema.safeParse({ name: "VAT", percent }).data?.rate).toBe(rate);
});

test("a second tax needs both its name and its percent", () => {
  const faultIn = (fields: object) =>
    taxRateSchema.safeParse({ name: "GST", percent: "5", ...fields }).error?.issues[0]?.path;
  expect(faultIn({ secondName: "QST" })).toEqual(["secondPercent"]);
  expect(faultIn({ secondPercent: "0" })).toEqual(["secondName"]);
  expect(faultIn({ secondName: " ", secondPercent: "" })).toBeUndefined();
});

test("the first rate becomes the default, and an archived one gives way to it", async () => {
  await freshDatabase();
  const { clientId } = await makeClient();
  const rateOfClient = async () => (await clientTax(db, clientId)).rate?.name;
  expect(await treatmentChoice(SYSTEM, clientId)).toBeNull();

  const vat = await addRate({ name: "VAT", percent: "19" });
  const reduced = await addRate({ name: "Reduced", percent: "7" });
  expect([vat.isDefault, reduced.isDefault]).toEqual([true, false]);
  await expect(addRate({ name: "vat", percent: "20" })).rejects.toThrow('"VAT" is in use');

  await setTaxTreatment({ actor: SYSTEM, clientId, tax: reduced.id });
  expect(await rateOfClient()).toBe("Reduced");
  await archiveTaxRate(SYSTEM, reduced.id);
  expect(await rateOfClient()).toBe("VAT");
  await expect(setDefaultTaxRate(SYSTEM, reduced.id)).rejects.toThrow("in use");
  await archiveTaxRate(SYSTEM, vat.id);
  expect([await rateOfClient(), settings().tax.defaultRateId]).toEqual([undefined, null]);
  await restoreTaxRate(SYSTEM, reduced.id);
  expect(await rateOfClient()).toBe("Reduced");
});

test("only staff set a treatment, and reverse charge has both tax IDs for as long as it is on", async () => {
  await freshDatabase();
  const client = await makeClient();
  const { clientId } = client;
  const bookkeeper = asStaff(await makeAdmin({ staffRole: "bookkeeper" }));
  const reverse = (actor: Principal) => setTaxTreatment({ actor, clientId, tax: "reverse_charge" });
  const saveTaxId = (billingTaxId: string | null) =>
    updateBillingDetails({ actor: asPerson(client), clientId, details: { billingTaxId } });

  await expect(reverse(bookkeeper)).rejects.toThrow("Add a tax rate");
  await addRate({ name: "VAT", percent: "19" });
  await expect(reverse(bookkeeper)).rejects.toThrow(/the client's .* your own/);
  await saveTaxId("FR00123456789");
  await expect(reverse(bookkeeper)).rejects.toThrow("First save your own");
  await configure("billing", { taxId: "DE123456789" });
  await expect(reverse(asPerson(client))).rejects.toMatchObject({ code: "forbidden" });
  await reverse(bookkeeper);

  expect(await clientTax(db, clientId)).toEqual({ treatment: "reverse_charge", rate: null });
  await expect(saveTaxId(null)).rejects.toMatchObject({ field: "billingTaxId" });
  const form = settingsSchema.parse(settingsForm());
  await expect(saveSettings({ actor: SYSTEM, form, testMode: false })).rejects.toMatchObject({
    field: "taxId",
  });
});

test("an order is refused if its page showed another tax or currency", async () => {
  await freshShop();
  const actor = asPerson(await makeClient());
  const pageNow = async () =>
    JSON.parse(shownPricing(await offerFor({ actor, testMode: false }), soldProducts()));
  const buyAsShown = (shown: ShownPricing) => placeOrder({ ...HOUR, actor, shownPricing: shown });

  const inDollars = await pageNow();
  await saveFormats(SYSTEM, { ...siteFormats(), currency: "eur" });
  await expect(buyAsShown(inDollars)).rejects.toThrow("from $150.00 to €150.00");
  const untaxed = await pageNow();
  await addRate({ name: "GST", percent: "5", secondName: "QST", secondPercent: "9.975" });
  await expect(buyAsShown(untaxed)).rejects.toThrow("from €150.00 to €172.46");
  expect(await db.order.count()).toBe(0);
  expect(await buyAsShown(await pageNow())).toMatchObject({ priceCents: 17_246, currency: "eur" });
});

test.each([
  [{ name: "VAT 19%", percent: "20" }, "name"],
  [{ name: "VAT %", percent: "20" }, "name"],
  [{ name: "GST", percent: "5", secondName: "QST 5%", secondPercent: "9.975" }, "secondName"],
  [
    { name: "GST 5.0%", percent: "5", secondName: "QST 9,975 %", secondPercent: "9.975" },
    undefined,
  ],
])("a percentage in a name must be the rate's: %j", (fields, fault) => {
  expect(taxRateSchema.safeParse(fields).error?.issues[0]?.path[0]).toBe(fault);
});

test("the shop tells a client on terms that their time is added at once", async () => {
  await freshDatabase();
  const client = await makeClient();
  const note = async () => (await offerFor({ actor: asPerson(client), testMode: false })).priceNote;
  expect(await note()).toContain("add your time when it is paid");
  await db.client.update({ where: { id: client.clientId }, data: { termsDays: 0 } });
  expect(await note()).toContain("add your time at once");
});
