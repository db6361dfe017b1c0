import { expect, test } from "vitest";
import { db } from "~/platform/db/client.server";
import { makeCode } from "../../sandbox/samples/discounts";
import { makeAdmin, makeClient, order } from "../../sandbox/samples/factories";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";
import { taxSiteAt, VAT } from "../support/invoices";

const LIST = "/admin/catalog?kind=codes";
const SHOP = "/consult?service=web-development&type=hours";
const CHOICE = { service: "web-development", product: "hours-2" };
const CONFIRM = `/consultant/confirm-order?${new URLSearchParams(CHOICE)}`;

const locationOf = (response: Response) => response.headers.get("Location")!;

/** The hidden fields of the form that confirms an order. */
async function confirmationOn(browser: HttpClient, path: string): Promise<Record<string, string>> {
  const forms = (await (await browser.fetch(path)).text()).split("<form");
  const form = forms.find((html) => html.includes('name="shownOrderIds"'))!.split("</form>")[0]!;
  const fields = [...form.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)];
  return Object.fromEntries(
    fields.map(([, name, value]) => [name, value!.replaceAll("&quot;", '"')]),
  );
}

test("an owner's code is asked for, shown in the total, paid and listed", async () => {
  const site = await freshSite();
  await taxSiteAt(VAT);
  const owner = await HttpClient.signedIn(site, await makeAdmin());
  const buyer = await HttpClient.signedIn(site, await makeClient());
  const asksForCode = () =>
    Promise.all(
      [SHOP, "/consultant/quick-order", CONFIRM].map(async (path) =>
        (await (await buyer.fetch(path)).text()).includes('name="discountCode"'),
      ),
    );
  expect(await buyer.read(CONFIRM)).toContain("VAT 19%");
  expect(await asksForCode()).toEqual([false, false, false]);

  const typed = { name: "spring 27", type: "amount", size: "$50", "for-web-development": "on" };
  const refused = await owner.post("/admin/catalog/codes/new", { ...typed, maxUses: "many" });
  expect(await refused.text()).toMatch(/Uses in all must be a whole number.*value="spring 27"/s);
  await owner.post("/admin/catalog/codes/new", typed);
  const { id } = await db.discountCode.findFirstOrThrow();
  await owner.post(`/admin/catalog/codes/${id}`, { ...typed, size: "60", maxUses: "5" });
  expect(await asksForCode()).toEqual([true, true, true]);

  const page = locationOf(await buyer.post(SHOP, { ...CHOICE, discountCode: "Spring27" }));
  expect(await buyer.read(page)).toContain(
    "Price $300.00 Discount $60.00 off with SPRING27 Net $240.00 VAT 19% $45.60 Total $285.60",
  );
  const form = await confirmationOn(buyer, page);
  // Apply, a changed code and an emptied field each show their own total first.
  for (const fields of [
    { discountCode: "SPRING27", apply: "true" },
    { discountCode: "OTHER" },
    { discountCode: "" },
  ]) {
    const asked = await buyer.post(page, { ...form, ...fields } as Record<string, string>);
    expect(locationOf(asked)).toContain(CONFIRM);
  }
  const cheaper = await buyer.post(page, { ...form, discountCode: "SPRING27", shownTotal: "100" });
  expect(await textOf(cheaper)).toContain("from $1.00 to $285.60, so nothing was ordered");
  expect(await db.order.count()).toBe(0);

  await buyer.post(page, { ...form, discountCode: "spring27" });
  const [checkout] = site.stripe.sessions.values();
  expect(checkout).toMatchObject({ amount_total: 28_560 });
  await site.stripe.pay(checkout!.id);
  await buyer.fetch(`/payment-success?session_id=${checkout!.id}`);
  const { id: orderId } = await db.order.findFirstOrThrow({ where: { status: "paid" } });
  expect(await buyer.read(`/consultant/billing/${orderId}`)).toContain("$60.00 off with SPRING27");
  expect(await (await owner.fetch("/admin/data/export/orders")).text()).toMatch(/SPRING27,60\s/);
  expect(await owner.read(LIST)).toMatch(/SPRING27 \$60\.00 off Web Development.*1 of 5 used/);
  expect(await owner.read(`/admin/catalog/codes/${id}?kind=codes&uses=1`)).toMatch(
    /1 use, taking off \$60\.00.*Test Client.*\$285\.60/,
  );

  await owner.post(LIST, { intent: "archiveCode", id });
  expect(await asksForCode()).toEqual([false, false, false]);
  await owner.post(LIST, { intent: "restoreCode", id });
  expect(await asksForCode()).toEqual([true, true, true]);
});

test("a free order needs no payment, and a code that ran out places nothing", async () => {
  const site = await freshSite();
  await makeCode({ percent: 100, maxUses: 2 });
  const page = `${CONFIRM}&discountCode=SPRING`;
  const first = await HttpClient.signedIn(site, await makeClient());
  const late = await HttpClient.signedIn(site, await makeClient());
  const lateForm = { ...(await confirmationOn(late, page)), discountCode: "SPRING" };

  expect(await first.read(page)).toMatch(/Total \$0\.00.*There is nothing to pay/);
  const placed = await first.post(page, {
    ...(await confirmationOn(first, page)),
    discountCode: "SPRING",
  });
  expect(await first.read(locationOf(placed))).toContain("Your time is ready to book.");
  await order(await makeClient(), "hours-1", { code: "SPRING" });

  const refused = await late.post(page, lateForm);
  expect(refused.status).toBe(400);
  expect(await textOf(refused)).toMatch(
    /can no longer be used, so nothing was ordered.*Total \$300\.00/,
  );
  expect([await db.order.count(), site.stripe.sessions.size]).toEqual([2, 0]);
});

test("after 15 wrong codes a client is told nothing, and can still buy", async () => {
  const site = await freshSite();
  await makeCode();
  const buyer = await HttpClient.signedIn(site, await makeClient());
  const form = await confirmationOn(buyer, `${CONFIRM}&discountCode=SPRING`);
  const post = (code: string) =>
    buyer.post(`${CONFIRM}&_data=routes/consultant.confirm-order`, {
      ...form,
      discountCode: code,
      shownCode: code,
    });
  for (let count = 0; count < 14; count++) expect((await post(`WRONG${count}`)).status).toBe(400);
  expect(await buyer.read(`${CONFIRM}&discountCode=SPRING`)).toContain("Total $240.00");
  expect(await buyer.read(`${CONFIRM}&discountCode=WRONG`)).toContain("It may be mistyped");

  expect(await buyer.read(`${CONFIRM}&discountCode=SPRING`)).toMatch(
    /Too many attempts.*Total \$300\.00/,
  );
  expect((await post("SPRING")).status).toBe(429);
  await buyer.post(SHOP, CHOICE);
  expect(await db.order.findMany()).toMatchObject([{ priceCents: 30_000 }]);
});
