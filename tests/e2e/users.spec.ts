import { db } from "~/platform/db/client.server";
import { makeAdmin, PASSWORD } from "../../sandbox/samples/factories";
import { expect, expectAccessible, test, toast } from "../support/browser";

test("an admin adds, edits, disables and deletes a user", async ({
  page,
  signIn,
  javaScriptEnabled,
}) => {
  await signIn(await makeAdmin());
  await page.goto("/admin/users");
  await page.getByRole("link", { name: "Add User" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("First Name").fill("Test");
  await dialog.getByRole("button", { name: "Create User" }).click();
  await expect(toast(page)).toContainText("Please fill in all required fields");
  if (javaScriptEnabled) await expectAccessible(page);

  await dialog.getByLabel("Last Name").fill("<b>Client</b>");
  await dialog.getByLabel("Email").fill("added@example.com");
  await dialog.getByLabel("Password").fill(PASSWORD);
  await dialog.getByRole("button", { name: "Create User" }).click();
  await expect(toast(page)).toContainText("User account created successfully.");

  const row = page.getByRole("row", { name: "added@example.com" });
  await row.getByRole("link", { name: "Edit" }).click();
  await dialog.getByLabel("Company").fill("Example Ltd");
  await dialog.getByRole("button", { name: "Save Changes" }).click();
  await expect(row).toContainText("Example Ltd");
  if (javaScriptEnabled) await expectAccessible(page);

  await row.getByRole("link", { name: "Test <b>Client</b>" }).click();
  await page.getByRole("button", { name: "Issue Set-Password Link" }).click();
  await expect(page.getByLabel("Set-password link")).toHaveValue(/\/set-password\?token=/);
  if (javaScriptEnabled) await expectAccessible(page);

  await page.goto("/admin/users");
  await row.getByRole("button", { name: "Disable" }).click();
  await expect(row).toContainText("Disabled");
  await row.getByRole("link", { name: "Delete" }).click();
  await expect(dialog).toContainText("Are you sure you want to delete this user?");
  await dialog.getByRole("button", { name: "Delete User" }).click();
  await expect(toast(page)).toContainText("User deleted");
  await expect(row).toHaveCount(0);
});

test("a long lead opens at its name @js", async ({ page, signIn }) => {
  const person = { firstName: "Test", lastName: "Lead", email: "lead@example.com", phone: "" };
  const inquiry = { serviceCategory: "crm-solutions", message: "A long story. ".repeat(300) };
  await db.lead.create({ data: { ...person, ...inquiry, createdAt: new Date() } });
  await signIn(await makeAdmin());
  await page.goto("/admin/leads");
  await page.getByRole("link", { name: "View the lead" }).click();
  await expect(page.locator("dialog:modal")).toBeVisible();
  await expect(page.getByRole("heading", { name: "Test Lead" })).toBeInViewport();
});
