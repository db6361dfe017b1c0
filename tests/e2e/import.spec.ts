import type { Page } from "@playwright/test";
import { makeAdmin } from "../../sandbox/samples/factories";
import { downloaded, expect, expectAccessible, test, toast } from "../support/browser";

async function preview(page: Page, content: string): Promise<void> {
  const file = { name: "clients.csv", mimeType: "text/csv", buffer: Buffer.from(content) };
  await page.getByLabel("CSV file").setInputFiles(file);
  await page.getByRole("button", { name: "Preview Import" }).click();
}

test("an owner fills in the template, corrects a row and imports it", async ({
  page,
  site,
  signIn,
  javaScriptEnabled,
}) => {
  const checkPage = () => (javaScriptEnabled ? expectAccessible(page) : undefined);
  await signIn(await makeAdmin());
  await page.goto("/admin/data");
  await page.getByRole("button", { name: "Preview Import" }).click();
  await expect(page.getByRole("alert")).toContainText("Choose a CSV file");
  await checkPage();

  const template = await downloaded(page, "Download Template");
  const withHours = (hours: string) =>
    `${template}zoe@example.com,Zoë,李,,,AI Integration,${hours},"$1,200.00"\r\n`;
  await preview(page, withHours("1.500"));
  await expect(page.getByRole("row", { name: "Row 2" })).toContainText("could mean 1500 or 1.5");
  await expect(page.getByRole("button", { name: "Import", exact: true })).toHaveCount(0);
  await checkPage();

  await preview(page, withHours("1:30"));
  await expect(page.getByRole("row", { name: "Zoë 李" })).toContainText("1h 30m");
  await checkPage();
  await page.getByLabel("Email new clients").check();
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await expect(toast(page)).toContainText("Imported 1 new client and 1 opening balance");
  await site.mailTo("zoe@example.com", "Set your password");
  expect(await downloaded(page, "Ledger CSV")).toContain("Zoë 李,AI Integration,import,90,");

  await preview(page, withHours("1.5"));
  await expect(page.getByText("Nothing new to import")).toBeVisible();
});
