import type { Page } from "@playwright/test";
import { db } from "~/platform/db/client.server";
import { makeCode } from "../../sandbox/samples/discounts";
import {
  checkout,
  configure,
  makeAdmin,
  makeClient,
  order,
  PASSWORD,
} from "../../sandbox/samples/factories";
import { expect, expectAccessible, test, toast } from "../support/browser";
import { minutesOf, sell } from "../support/payments";

async function payAtStripe(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Pay", exact: true }).click();
}

test("a visitor buys five hours, and an admin sees and refunds the payment @both", async ({
  page,
  site,
  openBrowser,
}) => {
  const main = page.getByRole("main");
  await page.goto("/consult");
  await main.getByRole("link", { name: "AI Integration" }).click();
  await main.getByRole("link", { name: "Quick Sessions" }).click();
  await main.getByRole("link", { name: "Back to Options" }).click();
  await main.getByRole("link", { name: "Value Packages" }).click();
  await expect(page).toHaveURL("/consult?service=ai-integration&type=packages");
  await main.getByRole("link", { name: "Purchase Starter Package" }).click();

  await page.getByRole("link", { name: "Create Account" }).click();
  await page.getByLabel("First Name").fill("Test");
  await page.getByLabel("Last Name").fill("Buyer");
  await page.getByLabel("Email").fill("buyer@example.com");
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Create Account" }).click();
  const chosen = main.getByRole("listitem").filter({ hasText: "Your choice" });
  await expect(chosen).toContainText("$949.05");
  await chosen.getByRole("button", { name: "Purchase Starter Package" }).click();
  await payAtStripe(page);

  const banner = page.getByRole("region", { name: "Payment confirmation" });
  await expect(banner).toContainText("Starter Package · AI Integration · 300 minutes · $949.05");
  await expect(banner.getByRole("link", { name: "Receipt R-00001" })).toBeVisible();
  await banner.getByRole("link", { name: "View My Hours" }).click();
  await expect(page).toHaveURL("/consultant");
  await expect(main.getByText("5h 0m").first()).toBeVisible();
  await site.mailTo("buyer@example.com", "Receipt R-00001");

  const admin = await openBrowser(await makeAdmin());
  await admin.goto("/admin/payments");
  const row = admin.getByRole("row").filter({ hasText: "buyer@example.com" });
  await expect(row).toContainText(/paid.*\$949\.05/);
  await row.getByRole("link", { name: "Starter Package" }).click();
  await admin.getByRole("link", { name: "Refund" }).click();
  await admin.getByLabel("Amount").fill("1,000");
  await admin.getByRole("button", { name: "Issue Refund" }).click();
  await expect(admin.getByRole("alert")).toContainText("from $0.01 to $949.05");
  await admin.getByLabel("Amount").fill("$189.81");
  await admin.getByRole("button", { name: "Issue Refund" }).click();
  await expect(admin.getByRole("row", { name: /Refund/ })).toContainText("1h 0m removed");

  await page.reload();
  await expect(main.getByText("4h 0m").first()).toBeVisible();
});

test("a quick order fails while Stripe is down, and works on the next try", async ({
  page,
  site,
  signIn,
}) => {
  const client = await makeClient();
  await signIn(client);
  await page.goto("/consultant");
  await page.getByRole("radio", { name: "Business Strategy" }).check();
  await page.keyboard.press("Enter");
  const halfHour = page.getByRole("button", { name: "30 min $150.00" });
  site.stripe.fail({ mode: 429 });
  await halfHour.click();
  await expect(toast(page)).toContainText("Payment Error");

  site.stripe.fail(null);
  await halfHour.click();
  await payAtStripe(page);
  await expect(toast(page)).toContainText("Added 30 minutes of Business Strategy");
  await expect(page).toHaveURL("/consultant");
  expect(await minutesOf(client)).toBe(30);
  expect(await db.order.count()).toBe(1);
});

test("leaving Checkout and buying again makes one order, and an invoice asks first", async ({
  page,
  site,
  signIn,
}) => {
  await configure("billing", { offerInvoice: true });
  const client = await makeClient();
  await signIn(client);
  const shop = "/consult?service=web-development&type=hours";
  const purchase = page.getByRole("button", { name: "Purchase 2 Hours" });
  await page.goto(shop);
  await purchase.click();
  await page.getByRole("link", { name: "Cancel" }).click();
  await expect(toast(page)).toContainText("Nothing was charged.");
  await purchase.click();
  await expect(page.getByRole("heading", { name: "Test checkout" })).toBeVisible();
  await page.goBack();
  await purchase.click();
  await payAtStripe(page);

  await page.getByRole("link", { name: "View My Hours" }).click();
  await expect(page.getByRole("main").getByText("2h 0m").first()).toBeVisible();
  await expect(page.getByText("awaiting payment")).toHaveCount(0);
  expect(await db.order.findMany()).toMatchObject([{ status: "paid" }]);
  expect([...site.stripe.sessions.values()].filter(({ url }) => url)).toEqual([]);

  const byInvoice = page.getByRole("button", { name: "Pay by Invoice for 2 Hours" });
  await page.goto(shop);
  await byInvoice.click();
  await page.getByRole("button", { name: "Place Order" }).click();
  await expect(toast(page)).toContainText("Order Placed");
  await page.goto(shop);
  await byInvoice.click();
  await expect(page.getByText("Invoice INV-00001 for $300.00 is waiting")).toBeVisible();
  expect(await db.order.count()).toBe(2);
});

test("the shop and its banner are accessible @js @release", async ({ page, site, signIn }) => {
  const { client, payment } = await sell("minutes-30", site.stripe);
  await makeCode();
  await signIn(client);
  const confirm = "/consultant/confirm-order?service=web-development&product=hours-2";
  for (const path of [
    `${confirm}&discountCode=SPRING`,
    `${confirm}&discountCode=WRONG`,
    "/consult?service=business-strategy",
    "/consult?service=business-strategy&type=packages&product=package-starter",
    "/payment-success",
    "/consultant/quick-order",
    `/payment-success?session_id=${payment.checkoutSessionId}`,
  ]) {
    await page.goto(path);
    await expectAccessible(page);
  }

  const banner = page.getByRole("region", { name: "Payment confirmation" });
  await expect(page).toHaveURL("/consult");
  await expect(banner).toContainText("Quick Session · Web Development · 30 minutes");
  const session = await db.consultingSession.findFirstOrThrow();
  await expect(banner.getByRole("link", { name: "Schedule Call" })).toHaveAttribute(
    "href",
    `/consultant/book?session=${session.id}`,
  );
  await banner.getByRole("link", { name: "Dismiss" }).click();
  await expect(banner).toHaveCount(0);
});

test("the payments pages are accessible, and match a payment @js @release", async ({
  page,
  site,
  signIn,
}) => {
  const client = await makeClient();
  const orderId = await order(client, "hours-2");
  const sessionId = await checkout(orderId);
  await db.order.delete({ where: { id: orderId } });
  await site.stripe.pay(sessionId);

  await signIn(await makeAdmin());
  await page.goto("/admin/payments/unmatched");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Match to Client" }).click();
  await expect(page.getByRole("radio", { name: client.email })).toBeChecked();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Create Order" }).click();
  await expect(page.getByRole("heading", { name: "2 Hours" })).toBeVisible();
  expect(await minutesOf(client)).toBe(120);
  await expectAccessible(page);

  await site.stripe.openDispute(site.stripe.sessions.get(sessionId)!.payment_intent!);
  await page.goto("/admin/payments?status=disputed");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Mark as Dealt With" }).click();
  await expect(page.getByRole("list", { name: "Needs attention" })).toHaveCount(0);
  await expect(page).toHaveURL("/admin/payments?status=disputed");
});
