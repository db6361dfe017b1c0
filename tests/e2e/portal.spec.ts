import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { buy, makeClient, order, orderByInvoice } from "../../sandbox/samples/factories";
import { expect, expectAccessible, test, toast } from "../support/browser";
import { spendMinutes } from "../support/history";
import { pdfText } from "../support/pdf";

async function download(page: Page, name: string): Promise<Buffer> {
  const started = page.waitForEvent("download");
  await page.getByRole("link", { name }).click();
  return readFile(await (await started).path());
}

test("a client pays an order, then finds where the hours went", async ({ page, signIn }) => {
  const client = await makeClient();
  const unwanted = await order(client, "hours-1");
  await orderByInvoice(client, "package-starter");
  await signIn(client);

  await page.goto(`/consultant/billing/${unwanted}`);
  await page.getByRole("link", { name: "Cancel Order" }).click();
  await page.getByRole("button", { name: "Cancel Order" }).click();
  await expect(toast(page)).toContainText("Order cancelled");
  await page.goto(`/consultant/billing/${unwanted}/cancel`);
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await page.getByRole("link", { name: "Dashboard" }).click();
  await page.getByRole("link", { name: "Review and Pay" }).click();
  await page.getByRole("link", { name: "View and Pay", exact: true }).click();
  await page.getByRole("button", { name: "Pay Now" }).click();
  await page.getByRole("button", { name: "Pay", exact: true }).click();
  await page.waitForURL(/payment=success/);
  await spendMinutes(client, 45, { note: "Fixed the <search> box" });

  await page.goto("/consultant/billing");
  expect(await pdfText(await download(page, "Receipt R-00001"))).toContain("$712.50");

  await page.getByRole("link", { name: "Hours", exact: true }).click();
  await expect(page.getByRole("row", { name: "Fixed the <search> box" })).toContainText("4h 15m");
  await page.getByLabel("From").fill("2020-02-01");
  await page.getByLabel("To", { exact: true }).fill("2020-01-31");
  await page.getByRole("button", { name: "Filter" }).click();
  await expect(page.getByRole("alert")).toContainText("must not be after");
  await expect(page.getByLabel("From")).toHaveValue("2020-02-01");
  await page.getByLabel("To", { exact: true }).fill("");
  await page.getByRole("button", { name: "Filter" }).click();
  await expect(page.getByRole("heading", { name: "Since Feb 1, 2020" })).toBeVisible();
  expect(String(await download(page, "Download CSV"))).toContain("Fixed the <search> box,-45,255");

  await page.getByRole("link", { name: "Analytics" }).click();
  await expect(page.getByRole("img", { name: "Hours Used by Month" })).toBeVisible();
  await page.getByText("Show as a table").first().click();
  await expect(page.getByRole("table", { name: "Hours Used by Month" })).toContainText("0h 45m");
});

test("the dashboard, hours, billing and analytics are accessible @js", async ({
  page,
  site,
  signIn,
}) => {
  const client = await makeClient({ billingName: "W".repeat(120) });
  const paid = await buy(client, "package-starter", { stripe: site.stripe });
  await spendMinutes(client, 45, { note: "x".repeat(300) });
  await buy(client, "minutes-30", { service: "ai-integration" });
  const open = await order(client, "hours-1");
  await signIn(client);

  for (const path of [
    "",
    "hours?from=2020-01-01",
    "hours/purchases",
    "billing",
    `billing/${paid.id}`,
    `billing/${open}/cancel`,
  ]) {
    await page.goto(`/consultant/${path}`);
    await expectAccessible(page);
  }
  await page.goto("/consultant/analytics");
  await page.getByText("Show as a table").first().click();
  await expectAccessible(page);
});
