import { businessDate } from "~/domain/settings/books.server";
import { db } from "~/platform/db/client.server";
import { saveCard } from "../../sandbox/samples/cards";
import { makeAdmin, PASSWORD } from "../../sandbox/samples/factories";
import { offerPlan } from "../../sandbox/samples/plans";
import { makeRetainer } from "../../sandbox/samples/retainers";
import { expect, expectAccessible, test, toast } from "../support/browser";

test("a visitor buys a plan by card, replaces the card and cancels", async ({ page }) => {
  await offerPlan();
  const main = page.getByRole("main");
  const choose = main.getByRole("link", { name: "Choose Growth" });
  await page.goto("/consult");
  await choose.click();

  await page.getByRole("link", { name: "Create Account" }).click();
  await page.getByLabel("First Name").fill("Test");
  await page.getByLabel("Last Name").fill("Buyer");
  await page.getByLabel("Email").fill("buyer@example.com");
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Create Account" }).click();
  await expect(main).toContainText(/Total each month\$1,200\.00.*\$180\.00 an hour.*I authorize/);
  await page.getByRole("button", { name: "Continue to Payment" }).click();
  await page.locator("button[value=works]").click();

  await expect(page).toHaveURL("/consultant/retainers");
  await expect(toast(page)).toContainText("Payment Successful!");
  await expect(main).toContainText(/Left10h 0m.*Paid byVisa ending in 4242/);

  await main.getByText("Replace Card").click();
  await page.getByRole("button", { name: "Continue to Stripe" }).click();
  await page.locator("button[value=declines]").click();
  await expect(main).toContainText("Paid byVisa ending in 0341");

  await page.goto("/consultant");
  await main.getByRole("link", { name: "View Retainer Growth" }).click();
  await main.getByRole("link", { name: "Cancel Retainer" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText(/you can take that back.*You can still use 5h 0m until/);
  await dialog.getByRole("button", { name: "Cancel Retainer" }).click();
  await expect(main.getByRole("button", { name: "Keep Retainer" })).toBeVisible();
  await expect(main).not.toContainText("Next Bill");
  expect(await db.retainer.findMany()).toMatchObject([{ isEndedByClient: true }]);
});

test("the pages of plans, retainers and reports are accessible @js @release", async ({
  page,
  site,
  signIn,
}) => {
  const planId = await offerPlan();
  const owner = await makeAdmin();
  const retainerId = await makeRetainer(owner);
  await makeRetainer(owner, { name: "Hosting" });
  await saveCard(site.stripe, owner);
  await signIn(owner);
  await page.goto("/consult");
  await expect(page.locator("#plans")).toBeVisible();

  for (const path of [
    "/consult",
    "/consultant",
    "/consultant/quick-order",
    `/consultant/confirm-order?plan=${planId}`,
    "/consultant/retainers",
    "/consultant/retainers?cancel=1",
    "/admin/retainers/plans",
    `/admin/retainers/plans/${planId}`,
    "/admin/retainers",
    "/admin/retainers/new",
    `/admin/retainers/${retainerId}`,
    `/admin/retainers/${retainerId}/change`,
    "/admin/reports",
    `/admin/reports/prepaid?from=${businessDate()}&to=${businessDate()}`,
    "/admin/reports/accounting",
  ]) {
    await page.goto(path);
    await expectAccessible(page);
  }
});
