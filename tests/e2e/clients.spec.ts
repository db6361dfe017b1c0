import { db } from "~/platform/db/client.server";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { expect, test, toast } from "../support/browser";

test("an owner finds a company, grants it hours and merges a person into it @nojs", async ({
  page,
  signIn,
}) => {
  const [company, person] = [await makeClient(), await makeClient({ lastName: "Newcomer" })];
  await db.client.update({ where: { id: company.clientId }, data: { name: "Example Co" } });
  await signIn(await makeAdmin());
  const dialog = page.getByRole("dialog");

  await page.goto("/admin/sessions/grant");
  await dialog.getByLabel("Find a Client").fill("newcomer");
  await dialog.getByRole("button", { name: "Search" }).click();
  await dialog.getByLabel("Service").selectOption("Web Development");
  await dialog.getByRole("button", { name: "Grant Hours" }).click();
  await expect(toast(page)).toContainText("Granted 1h 0m");

  await page.getByLabel("Find anything").fill(person.email);
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Test Newcomer" }).first().click();
  await page.getByRole("link", { name: "Merge Into Another Client" }).click();
  await dialog.getByRole("link", { name: "Preview a merge into Example Co" }).click();
  await expect(dialog).toContainText("1h 0m of Web Development");
  await dialog.getByRole("button", { name: "Merge Clients" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Example Co");
  await expect(page.getByText("1h 0m available")).toBeVisible();
});
