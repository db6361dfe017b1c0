import { db } from "~/platform/db/client.server";
import { buy, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { waitFor } from "../../sandbox/site/wait";
import { expect, expectAccessible, hydrated, test, toast } from "../support/browser";

test("an owner changes settings, tries test mode and reads the audit log", async ({
  page,
  signIn,
}) => {
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const rate = page.getByLabel("Web Development ($/hour)");
  await signIn(await makeAdmin());
  await page.goto("/admin/settings");

  await button("Retest").click();
  await expect(toast(page)).toContainText("Health Check Complete");
  await expect(page.getByText("Stripe accepts the key, but it is a test key")).toBeVisible();
  await button("Test Connection").click();
  await expect(toast(page)).toContainText("The database answered");
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download Schema" }).click();
  expect((await download).suggestedFilename()).toBe("hourbank-schema.sql");

  await page.getByLabel("Site Name").fill("Acme Consulting");
  await rate.fill("1");
  await button("Save Settings").click();
  await expect(page.getByRole("alert")).toContainText("Stripe takes no payment under $0.50");
  await expect(page.getByLabel("Site Name")).toHaveValue("Acme Consulting");
  await rate.fill("175");
  await button("Save Settings").click();
  await expect(page).toHaveTitle("Settings · Acme Consulting");

  await page.getByRole("link", { name: "Configure Timeout" }).click();
  await page.getByLabel("Idle Limit").fill("45");
  await button("Save Changes").click();
  await expect(page.getByText("After 45 minutes idle, or 30 days in all.")).toBeVisible();

  await page.getByRole("link", { name: "Start Global Test Mode" }).click();
  await button("Start Test Mode").click();
  await expect(page.getByText("Test Mode Active")).toBeVisible();
  await expect(rate).toBeDisabled();
  await page.getByRole("link", { name: "End Global Test Mode" }).click();
  await button("End Test Mode").click();
  await expect(rate).toBeEnabled();

  await button("Test in This Browser").click();
  await expect(rate).toBeDisabled();

  await page.goto("/admin/audit");
  await page.getByLabel("Search people and events").fill("rates");
  await button("Search").click();
  await expect(page.getByRole("row")).toHaveCount(2);
  await expect(page.getByRole("row").last()).toContainText("$150.00 → $175.00");
});

test("open pages follow the maintenance switch both ways @js @release", async ({
  page,
  openBrowser,
}) => {
  await page.goto("/");
  const client = await openBrowser(await makeClient());
  await client.goto("/consultant");
  const admin = await openBrowser(await makeAdmin());
  await admin.goto("/admin/settings");

  await admin.getByRole("button", { name: "Start Maintenance" }).click();
  await expect(toast(admin)).toContainText("Regular users will see the maintenance page.");
  for (const open of [page, client]) await open.getByText("Under Maintenance").waitFor();
  await hydrated(page);
  await expectAccessible(page);

  await admin.getByRole("button", { name: "End Maintenance" }).click();
  await expect(toast(admin)).toContainText("The site is live.");
  await client.getByText("Manage your services").waitFor();
  await page.getByRole("link", { name: "Sign In" }).first().waitFor();
});

test("the overview leads to failed mail, and each page is accessible @js @release", async ({
  page,
  signIn,
  site,
}) => {
  site.mailbox.refusals = { "RCPT TO": "550 Refused" };
  const client = await makeClient();
  await buy(client, "hours-2");
  const failed = await waitFor("a refusal", () =>
    db.mail.findFirst({ where: { status: "failed" } }),
  );
  await signIn(await makeAdmin());

  await page.goto("/admin");
  await expect(page.getByText("Total Revenue").locator("..")).toContainText("$300.00");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Failed mail" }).click();
  await expect(page.getByRole("table")).toContainText("550");
  await expectAccessible(page);
  site.mailbox.refusals = {};
  await page.getByRole("button", { name: "Retry", exact: true }).first().click();
  await site.mailTo(client.email, "Receipt");

  const dialogs = ["test-mode", "two-factor", "timeout"].map((name) => `settings/${name}`);
  for (const path of ["audit", `mail/${failed.id}`, "settings", ...dialogs]) {
    await page.goto(`/admin/${path}`);
    await expectAccessible(page);
  }
});
