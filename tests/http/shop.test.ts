import { expect, test } from "vitest";
import { fromNow, HOUR_MS } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { checkout, configure, makeAdmin, makeClient, order } from "../../sandbox/samples/factories";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";
import { minutesOf, sell } from "../support/payments";

const STARTER = { service: "ai-integration", product: "package-starter" };

function locationOf(response: Response): string {
  return response.headers.get("Location") ?? "";
}

/** The id of the Checkout Session to which a response sends the buyer. */
function checkoutIn(response: Response): string {
  expect(response.status).toBe(303);
  return locationOf(response).split("/pay/")[1]!;
}

test("the server decides price, buyer and outcome, whatever the browser says", async () => {
  const site = await freshSite();
  const [client, other] = [await makeClient(), await makeClient()];
  const browser = await HttpClient.signedIn(site, client);
  const visitor = new HttpClient(site);

  const signIn = new URL(locationOf(await visitor.post("/consult", STARTER)), site.url);
  expect(signIn.searchParams.get("redirectTo")).toBe(
    "/consult?service=ai-integration&type=packages&product=package-starter",
  );
  for (const wrong of [{ product: "hours-99" }, { service: "free" }, { method: "invoice" }]) {
    const refused = await browser.post("/consult", { ...STARTER, ...wrong });
    expect(refused.status).toBe(400);
    expect(await textOf(refused)).toContain("Payment Failed");
  }
  expect(await db.order.count()).toBe(0);

  const claims = { price: "1", priceCents: "1", minutes: "9999", testMode: "true" };
  const form = { ...STARTER, ...claims, userId: other.id, clientId: other.id, formKey: "one page" };
  const [first, second] = await Promise.all([1, 2].map(() => browser.post("/consult", form)));
  const sessionId = checkoutIn(first!);
  expect(checkoutIn(second!)).toBe(sessionId);
  expect([...site.stripe.sessions.values()]).toMatchObject([{ amount_total: 94_905 }]);
  expect(await db.order.findMany({ include: { lines: true } })).toMatchObject([
    { clientId: client.id, lines: [{ minutes: 300 }] },
  ]);

  const returnPath = `/payment-success?session_id=${sessionId}&minutes=9999`;
  const bannerQuery = `?payment=success&session_id=${sessionId}&service=crm-solutions&minutes=9999`;
  expect(await browser.read(returnPath)).toContain("Payment Processing Error");
  expect(await browser.read(`/consult${bannerQuery}`)).not.toContain("Payment Successful");

  const object = { ...site.stripe.sessions.get(sessionId), payment_status: "paid" };
  const unsigned = await visitor.fetch("/webhooks/stripe", {
    method: "POST",
    headers: { "Stripe-Signature": `t=${Math.floor(Date.now() / 1000)},v1=${"0".repeat(64)}` },
    body: JSON.stringify({ type: "checkout.session.completed", data: { object } }),
  });
  expect(unsigned.status).toBe(400);
  expect(await unsigned.text()).not.toContain(site.stripe.webhookSecret.slice(-4));
  expect(await minutesOf(client)).toBe(0);

  await site.stripe.pay(sessionId);
  expect(await minutesOf(client)).toBe(300);
  expect(locationOf(await browser.fetch(returnPath))).toBe(
    `/consult?payment=success&session_id=${sessionId}&session_type=purchased&minutes=300&service=ai-integration`,
  );
  for (const page of ["/", "/consult"]) {
    expect(await browser.read(page + bannerQuery)).toContain(
      "Starter Package · AI Integration · 300 minutes · $949.05",
    );
  }

  const stranger = await HttpClient.signedIn(site, other);
  expect((await stranger.fetch(returnPath)).status).toBe(404);
  expect(await stranger.read(`/${bannerQuery}`)).not.toContain("Payment Successful");
  const signedOut = await visitor.fetch(returnPath);
  expect(signedOut.headers.get("Refresh")).toContain("url=/login?redirectTo=%2Fpayment-success");
  expect(await textOf(signedOut)).toContain("Please sign in to complete your purchase");
  expect(await browser.read("/payment-success")).toContain("Missing session ID");
});

test("an outage fails clearly, and an open order can be paid by its client or an admin", async () => {
  const site = await freshSite();
  const client = await makeClient();
  const browser = await HttpClient.signedIn(site, client);
  const admin = await HttpClient.signedIn(site, await makeAdmin());
  const orderId = await order(client, "hours-1");
  const payPath = `/consultant/billing/${orderId}/pay`;

  site.stripe.fail({ mode: 429 });
  expect(await textOf(await browser.post("/consult", STARTER))).toContain("Payment Failed");
  const quick = { service: "crm-solutions", product: "quick-30" };
  expect(await textOf(await browser.post("/consultant/quick-order", quick))).toContain(
    "Failed to create payment session. Please try again.",
  );
  expect(await browser.read(locationOf(await browser.post(payPath)))).toContain("Payment Failed");
  expect(await admin.read(locationOf(await admin.post(payPath)))).toContain("process manually");
  site.stripe.fail(null);

  const stranger = await HttpClient.signedIn(site, await makeClient());
  expect((await stranger.post(payPath)).status).toBe(404);
  const sessionId = checkoutIn(await admin.post(payPath));
  expect(site.stripe.sessions.get(sessionId)?.cancel_url).toBe(
    `${site.url}/admin/sessions?payment=cancelled`,
  );
  await site.stripe.payLater(sessionId);
  const returnPath = `/payment-success?session_id=${sessionId}`;
  expect(await browser.read(returnPath)).toContain("Processing Your Payment");

  site.stripe.fail({ mode: 429 });
  expect(await site.stripe.deliver(site.stripe.events.at(-1)!)).toBe(500);
  site.stripe.fail(null);
  await site.stripe.settleDelayed(sessionId, "succeeded");
  const landing = locationOf(await admin.fetch(returnPath));
  expect(landing).toBe(`/admin/sessions?payment=success&session_id=${sessionId}`);
  expect(await minutesOf(client)).toBe(60);

  await sell("quick-15", site.stripe);
  const panel = await admin.read(landing);
  expect(panel).toContain("Received $150.00 for Test Client");
  expect(panel).toContain("Stripe is on a test key");
});

test("a buyer who pays during maintenance is told that it arrived", async () => {
  const site = await freshSite({ prepare: () => configure("maintenance", { enabled: true }) });
  const sessionId = await checkout(await order(await makeClient(), "hours-1"));
  await site.stripe.pay(sessionId);

  const buyer = new HttpClient(site);
  const page = await buyer.read(`/payment-success?session_id=${sessionId}`);
  expect(page).toMatch(/Payment Successful!.*under maintenance/s);
  expect((await buyer.fetch("/consult")).status).toBe(503);
});

test("without Stripe keys the shop sells by invoice, here at test prices", async () => {
  const site = await freshSite({
    env: { STRIPE_SECRET_KEY: "" },
    prepare: () => configure("testMode", { endsAt: fromNow(HOUR_MS).toISOString() }),
  });
  const client = await makeClient();
  const browser = await HttpClient.signedIn(site, client);
  const page = await browser.read("/consult?service=ai-integration&type=packages");
  expect(page).toContain("Test Mode Active - All prices are set to $1.00");
  expect(new Set(page.match(/\$[\d,.]+\d/g))).toEqual(new Set(["$1.00"]));

  const placed = await browser.post("/consult", STARTER);
  expect(await browser.read(locationOf(placed))).toContain("Contact us for our bank details");
  const { id, ...terms } = await db.order.findFirstOrThrow();
  expect(terms).toMatchObject({ method: "invoice", priceCents: 100, isTest: true });

  const markPaid = `/admin/payments/${id}/mark-paid`;
  expect((await browser.post(markPaid)).status).toBe(403);
  expect(await minutesOf(client)).toBe(0);
  const admin = await HttpClient.signedIn(site, await makeAdmin());
  const paid = await admin.post(markPaid, { reference: "Check 1042" });
  expect(await admin.read(locationOf(paid))).toContain("Reference Check 1042");
  expect(await minutesOf(client)).toBe(300);
  const cancelled = await admin.post(`/admin/payments/${id}/cancel`);
  expect(await textOf(cancelled)).toContain("This order is already paid.");
});
