import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { expect, test, toast } from "../support/browser";

test("a refused download leads to a page that explains it", async ({ page, signIn }) => {
  await page.goto("/");
  const follow = async (path: string) => {
    const answer = page.waitForResponse((response) => response.url().endsWith(path));
    await page.evaluate((address) => window.location.assign(address), path);
    return (await answer).status();
  };

  expect(await follow("/consultant/hours/statement.pdf")).toBe(401);
  await expect(page.getByRole("heading", { name: "Access Required" })).toBeVisible();
  await follow("/admin/settings/schema.sql");
  await expect(page).toHaveURL(/\/admin\/login\?redirectTo=%2Fadmin%2Fsettings$/);

  await signIn(await makeClient());
  expect(await follow("/consultant/billing/documents/made-up")).toBe(404);
  await expect(page.getByRole("heading", { name: "Billing", exact: true })).toBeVisible();
  await expect(toast(page)).toContainText("not found");
});

test("the keyboard starts in an open dialog, and at a failed form", async ({
  page,
  signIn,
  javaScriptEnabled,
}) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await signIn(await makeAdmin());
  await page.goto("/admin/users");
  await page.getByRole("link", { name: "Add User" }).press("Enter");
  const dialog = page.getByRole("dialog");
  await expect(javaScriptEnabled ? dialog.getByLabel("First Name") : dialog).toBeFocused();

  await page.goto("/admin/settings");
  await page.getByLabel("Site Name").clear();
  await page.getByLabel("Site Name").press("Enter");
  await expect(page.getByRole("alert")).toBeFocused();
  await expect(page.getByRole("alert")).toBeInViewport();
});
