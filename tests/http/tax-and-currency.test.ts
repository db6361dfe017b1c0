import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { DEFAULT_FORMATS, siteFormats } from "~/domain/basics/formats";
import { documentPath } from "~/domain/documents/document";
import { invoiceLink } from "~/domain/mail/invoice-link.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { loadSettings } from "~/domain/settings/store.server";
import { EXPORTS } from "~/domain/transfer/export/catalog";
import { db } from "~/platform/db/client.server";
import { seededId } from "../../sandbox/samples/agency";
import { makeAdmin, makeClient, orderByInvoice } from "../../sandbox/samples/factories";
import { ADMIN_PAGES, PORTAL_PAGES } from "../../sandbox/samples/pages";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";
import { pdfText } from "../support/pdf";
import { book } from "../support/sessions";
import { settingsForm } from "../support/settings-form";

const HOUR = { service: "web-development", product: "hours-1" };
const HOURS_PAGE = "/consult?service=web-development&type=hours";
const TOKYO = {
  currency: "jpy",
  clock: "24",
  firstWeekday: "monday",
  dateOrder: "ymd",
  paper: "a4",
};
/** A dollar, an amount with decimals, a 12-hour time or a date with its month first. */
const STRAY =
  /.{0,40}(?:\$|\bUSD\b|dollar|¥[\d,]+\.\d|\d\.00\b|\d [AP]M\b|\b[A-Z][a-z]{2} \d\d?, 20\d\d).{0,20}/g;

async function bytesAt(browser: HttpClient, path: string): Promise<Buffer> {
  const response = await browser.fetch(path);
  expect(response.status, path).toBe(200);
  return Buffer.from(await response.arrayBuffer());
}

test("a site in yen sends Stripe 15000 for an hour, and shows no dollar or decimal anywhere", async () => {
  const site = await freshSite();
  const client = await makeClient();
  const visitor = new HttpClient(site);
  const buyer = await HttpClient.signedIn(site, client);
  const admin = await HttpClient.signedIn(site, await makeAdmin());

  // This puts the page in the cache.
  expect(await visitor.read("/consult")).toContain("$150.00");
  expect((await admin.post("/admin/settings/formats", TOKYO)).status).toBe(303);
  const rates = { "web-development": "¥15,000", defaultSessionPrice: "15 000" };
  expect((await admin.post("/admin/settings", settingsForm(rates))).status).toBe(303);
  await loadSettings();
  expect(siteFormats()).toEqual(TOKYO);
  expect(await (await visitor.fetch("/consult")).text()).toContain(
    '"price":"15000","priceCurrency":"JPY"',
  );

  const payPage = (await buyer.post("/consult", HOUR)).headers.get("Location")!;
  expect([...site.stripe.sessions.values()]).toMatchObject([
    { amount_total: 15_000, currency: "jpy" },
  ]);
  expect(await textOf(await fetch(payPage))).toContain("Total ¥15,000 ");
  await site.stripe.pay(payPage.split("/pay/")[1]!);
  const { id: paymentId, orderId } = await db.payment.findFirstOrThrow();
  await refundPayment({ actor: SYSTEM, paymentId, amountCents: 2550 });
  await book(client, 15);
  const invoiceId = await orderByInvoice(client, "package-starter");
  await admin.post("/admin/sessions/new", {
    client: client.email,
    service: HOUR.service,
    minutes: "60",
    price: "9000円",
  });
  expect(await db.consultingSession.count({ where: { priceCents: 9000 } })).toBe(1);
  const locked = await admin.post("/admin/settings/formats", DEFAULT_FORMATS);
  expect(await textOf(locked)).toContain("The currency is fixed");

  const texts = new Map<string, string>();
  async function read(browser: HttpClient, paths: string[]): Promise<void> {
    for (const path of paths) {
      texts.set(path, await textOf(new Response(String(await bytesAt(browser, path)))));
    }
  }
  const ownPaths = (pages: string[]) =>
    pages
      .map((path) =>
        path.replace(seededId("user", 0), client.id).replace(seededId("order", 0), orderId!),
      )
      .filter((path) => !/-0{20}/.test(path) && !path.endsWith("/formats"));
  const link = invoiceLink(await db.order.findUniqueOrThrow({ where: { id: invoiceId } }))!;
  await read(visitor, ["/", "/consult", HOURS_PAGE, "/terms", "/contact", link]);
  await read(buyer, [
    ...ownPaths(PORTAL_PAGES),
    `/consultant/billing/${invoiceId}`,
    "/consultant/hours/statement.csv",
  ]);
  const { id: lotId } = await db.lot.findFirstOrThrow();
  await read(admin, [
    ...ownPaths(ADMIN_PAGES),
    `/admin/payments/${invoiceId}`,
    ...["mark-paid", "credit", "write-off"].map((step) => `/admin/payments/${invoiceId}/${step}`),
    `/admin/payments/${orderId}/refund/${paymentId}`,
    `/admin/sessions/new?client=${client.id}`,
    `/admin/sessions/hours/${lotId}/edit`,
    `/admin/sessions/hours/${lotId}/discount`,
    "/admin/settings/test-mode",
    "/admin/data/template",
    ...EXPORTS.map(({ name }) => `/admin/data/export/${name}`),
  ]);
  const documents = (await db.billingDocument.findMany()).map(({ id }) => documentPath(id));
  for (const path of [...documents, "/consultant/hours/statement.pdf"]) {
    const pdf = await bytesAt(buyer, path);
    expect(pdf.includes("/MediaBox [0 0 595.28 841.89]"), path).toBe(true);
    texts.set(path, await pdfText(pdf));
  }
  await site.mailTo(client.email, /refund/i);
  await site.mailTo(client.email, /invoice/i);
  for (const { subject, text } of site.mailbox.received) texts.set(subject!, `${subject} ${text}`);

  for (const [place, text] of texts) expect.soft(text.match(STRAY) ?? [], place).toEqual([]);
  expect(texts.get(documents[0]!)).toContain("¥15,000");
  expect(texts.get("/admin/data/export/orders")).toMatch(/\(JPY\).*,15000,/);
  expect(texts.get("/admin/calendar")).toContain("Mo Tu We Th Fr Sa Su");
  expect(texts.get("/admin/calendar?view=week")).toMatch(/Mon.*Sat.*Sun/);
});

test("an issued document keeps its dates and paper when the formats change", async () => {
  const site = await freshSite();
  const client = await makeClient();
  const buyer = await HttpClient.signedIn(site, client);
  const admin = await HttpClient.signedIn(site, await makeAdmin());
  await orderByInvoice(client, "hours-1");
  const path = documentPath((await db.billingDocument.findFirstOrThrow()).id);
  const before = await pdfText(await bytesAt(buyer, path));

  expect((await admin.post("/admin/settings/formats", { ...TOKYO, currency: "usd" })).status).toBe(
    303,
  );
  const pdf = await bytesAt(buyer, path);
  expect(await pdfText(pdf)).toBe(before);
  expect(pdf.includes("/MediaBox [0 0 612 792]")).toBe(true);
});

test("tax shows wherever a price does, from the first rate until the last is archived", async () => {
  const site = await freshSite();
  const client = await makeClient();
  const visitor = new HttpClient(site);
  const buyer = await HttpClient.signedIn(site, client);
  const admin = await HttpClient.signedIn(site, await makeAdmin());
  const billingTab = `/admin/clients/${client.id}?tab=billing`;
  const untaxed = await visitor.read(HOURS_PAGE);
  expect(untaxed).not.toMatch(/\btax/i);
  expect(await admin.read(billingTab)).not.toContain("Tax Treatment");

  const refused = await admin.post("/admin/settings/tax/new", { name: "VAT", percent: "119" });
  expect([refused.status, await textOf(refused)]).toEqual([
    400,
    expect.stringContaining("from 0 to 100"),
  ]);
  await admin.post("/admin/settings/tax/new", { name: "VAT", percent: "16" });
  expect(await admin.read("/admin/settings/tax")).toContain("It is your default rate");
  expect(await visitor.read(HOURS_PAGE)).toContain("VAT 16% $24.00 Total $174.00");
  const { id } = await db.taxRate.findFirstOrThrow();
  const ratePath = `/admin/settings/tax/${id}`;
  await admin.post(ratePath, { name: "VAT", percent: "19 %" });
  expect(await visitor.read(HOURS_PAGE)).toContain("VAT 19% $28.50 Total $178.50");
  expect(await visitor.read("/")).toContain("Prices are before VAT 19%.");
  expect(await buyer.read("/consultant/quick-order")).toContain("$37.50 + $7.13 tax = $44.63");
  expect(await buyer.read(`/consultant/confirm-order?${new URLSearchParams(HOUR)}`)).toContain(
    "Net $150.00 VAT 19% $28.50 Total $178.50",
  );
  await admin.post("/admin/sessions/new", {
    client: client.email,
    service: HOUR.service,
    minutes: "60",
    price: "100",
  });
  expect(await buyer.read("/consultant/sessions")).toContain("Up to $19.00 Total Up to $119.00");

  const html = await (await buyer.fetch(HOURS_PAGE)).text();
  const shownPricing = /name="shownPricing" value="([^"]*)"/
    .exec(html)![1]!
    .replaceAll("&quot;", '"');
  await buyer.post("/consult", { ...HOUR, shownPricing });
  expect([...site.stripe.sessions.values()]).toMatchObject([{ amount_total: 17_850 }]);

  await admin.post(billingTab, { intent: "tax", tax: "exempt" });
  expect(await buyer.read(HOURS_PAGE)).toMatch(/^(?!.*VAT).*Exempt from tax/);
  expect(await textOf(await buyer.post("/consult", { ...HOUR, shownPricing }))).toContain(
    "from $178.50 to $150.00",
  );

  expect(await admin.read(`${ratePath}?archive=1`)).toContain("It is your default");
  await admin.post(ratePath, { intent: "archive" });
  expect(await visitor.read(HOURS_PAGE)).toBe(untaxed);
  await admin.post("/admin/settings/tax", { intent: "restore", rateId: id });
  await admin.post("/admin/settings/tax", { intent: "default", defaultRateId: id });
  expect(await visitor.read(HOURS_PAGE)).toContain("Total $178.50");
});
