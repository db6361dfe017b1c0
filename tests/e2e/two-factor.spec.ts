import type { Page } from "@playwright/test";
import { makeClient, PASSWORD } from "../../sandbox/samples/factories";
import { appCode } from "../../sandbox/samples/two-factor";
import { downloaded, expect, expectAccessible, test, toast } from "../support/browser";

async function givePassword(page: Page, email: string): Promise<void> {
  await page.goto("/client/login");
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Sign In" }).click();
}

async function giveCode(page: Page, code: string): Promise<void> {
  await page.getByLabel("Code").fill(code);
  await page.getByRole("button", { name: "Verify" }).click();
}

test("a client turns on two-factor, then signs in with each kind of code", async ({
  page,
  signIn,
  javaScriptEnabled,
}) => {
  const client = await makeClient();
  await signIn(client);
  await page.goto("/consultant/settings");
  if (javaScriptEnabled) {
    await expect(page.getByRole("button", { name: "Update Password" })).toBeDisabled();
    await expectAccessible(page);
  }
  await page.getByRole("link", { name: "Manage Two-Factor" }).click();
  await page.getByRole("button", { name: "Set Up Two-Factor" }).click();

  await expect(page.getByRole("img", { name: "QR code" })).toBeVisible();
  if (javaScriptEnabled) await expectAccessible(page);
  const secret = (await page.locator("code").innerText()).replaceAll(" ", "");
  await page.getByLabel("Code", { exact: true }).fill(appCode(secret));
  await page.getByLabel("Current Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Turn On Two-Factor" }).click();

  const codes = page.getByRole("list", { name: "Recovery codes" }).getByRole("listitem");
  await expect(codes).toHaveCount(10);
  const recoveryCode = await codes.first().innerText();
  const allCodes = (await codes.allInnerTexts()).join("\n");
  expect(await downloaded(page, "Download")).toContain(allCodes);
  if (javaScriptEnabled) {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.getByRole("button", { name: "Copy" }).click();
    await expect(toast(page)).toContainText("Recovery codes copied");
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(allCodes);
  }

  for (const code of [appCode(secret, 1), recoveryCode]) {
    await page.context().clearCookies();
    await givePassword(page, client.email);
    await giveCode(page, "12345");
    await expect(page.getByRole("alert")).toContainText("That code is not right");
    await giveCode(page, code);
    await expect(page).toHaveURL("/consultant");
    await expect(toast(page)).toContainText("You have been signed in successfully!");
  }

  // That toast came through two redirects, and still shows only once.
  await page.reload();
  expect(await toast(page).count()).toBe(0);
});
