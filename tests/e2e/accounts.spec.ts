import { makeAdmin, makeClient, PASSWORD } from "../../sandbox/samples/factories";
import { linkIn } from "../../sandbox/stand-ins/smtp";
import { expect, expectAccessible, test, toast } from "../support/browser";

test("a visitor creates an account, confirms the address and signs out", async ({ page, site }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Sign In" }).first().click();
  await page.getByRole("link", { name: "Create Account" }).click();
  await page.getByLabel("First Name").fill("Zoë");
  await page.getByLabel("Last Name").fill("李");
  await page.getByLabel("Email").fill("Zoe@Example.com");
  await page.getByLabel("Password").fill("password");
  await page.getByRole("button", { name: "Create Account" }).click();

  await expect(toast(page)).toContainText("Sign Up Failed");
  await expect(page.getByRole("alert")).toContainText("one of the most common");
  await expect(page.getByLabel("First Name")).toHaveValue("Zoë");

  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Create Account" }).click();
  await expect(toast(page)).toContainText("Account Created Successfully!");
  await expect(page.getByRole("dialog")).toHaveCount(0);

  const link = linkIn(await site.mailTo("zoe@example.com", "Welcome"));
  await page.goto(link);
  await page.getByRole("button", { name: "Confirm Email Address" }).click();
  await expect(toast(page)).toContainText("Your email address is confirmed.");
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "Email Confirmed" })).toBeVisible();

  await page.getByRole("button", { name: "Sign Out" }).first().click();
  await expect(page.getByRole("link", { name: "Sign In" }).first()).toBeVisible();
});

test("signing in from the header keeps the shop's selection and the phone number", async ({
  page,
}) => {
  const admin = await makeAdmin({ email: "r&d@müller.example" });
  const selection = "/consult?service=ai-integration&type=hours";
  await page.setViewportSize({ width: 1024, height: 800 });
  await page.goto(selection);
  const header = page.getByRole("banner");
  await header.getByRole("link", { name: "Sign In" }).click();
  await page.getByLabel("Email").fill(admin.email);
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Sign In" }).click();

  await expect(header.getByRole("button", { name: "Sign Out" })).toBeInViewport({ ratio: 1 });
  await expect(page).toHaveURL(selection);
  const phoneNumber = await header.locator("a[href^='tel:'] span").boundingBox();
  expect(phoneNumber?.width).toBeGreaterThan(50);
});

test("signing in returns to the portal page that asked for it", async ({
  page,
  javaScriptEnabled,
}) => {
  const client = await makeClient();
  await page.goto("/consultant?from=mail");
  await expect(page.getByRole("heading", { name: "Access Required" })).toBeVisible();
  await page.getByRole("link", { name: "Sign In" }).click();
  await page.getByRole("button", { name: "Sign In" }).click();
  await expect(page.getByRole("alert")).toContainText("Email is required");

  await page.getByLabel("Email").fill(client.email);
  await page.getByLabel("Password").fill("not the password");
  await page.getByRole("button", { name: "Sign In" }).click();
  await expect(toast(page)).toContainText("Sign In Failed");

  await page.getByLabel("Password").fill(PASSWORD);
  if (javaScriptEnabled) {
    await page.context().setOffline(true);
    await page.getByRole("button", { name: "Sign In" }).click();
    await expect(toast(page)).toContainText(/Sign In Failed.*could not/i);
    await page.context().setOffline(false);
  }
  await page.getByRole("button", { name: "Sign In" }).click();
  await expect(toast(page)).toContainText("You have been signed in successfully!");
  await expect(page).toHaveURL("/consultant?from=mail");
  await expect(page.getByText("Manage your services")).toBeVisible();
});

test("an admin who forgot the password sets a new one by mail", async ({ page, site }) => {
  const admin = await makeAdmin();
  await page.goto("/admin");
  await expect(page).toHaveURL("/admin/login");
  await page.getByRole("link", { name: "Forgot your password?" }).click();
  await expect(page.getByRole("heading", { name: "Forgot Password" })).toBeVisible();
  await page.getByLabel("Email").fill(admin.email);
  await page.getByRole("button", { name: "Send Reset Link" }).click();

  await page.goto(linkIn(await site.mailTo(admin.email, "Reset")));
  await page.getByLabel("New Password").fill("short");
  await page.getByRole("button", { name: "Set Password" }).click();
  await expect(page.getByRole("alert")).toContainText("at least 6 characters");
  await page.getByLabel("New Password").fill("half past ten");
  await page.getByRole("button", { name: "Set Password" }).click();

  await page.getByLabel("Email").fill(admin.email);
  await page.getByLabel("Password").fill("half past ten");
  await page.getByRole("button", { name: "Sign In" }).click();
  await expect(page).toHaveURL("/admin");
});

test("the sign-in pages and dialog are accessible @js @release", async ({ page }) => {
  for (const path of ["/login", "/signup", "/admin/login", "/client/login", "/forgot-password"]) {
    await page.goto(path);
    await expectAccessible(page);
  }
  await page.goto("/consultant");
  await page.getByRole("link", { name: "Sign In" }).click();
  await expect(page.getByLabel("Email")).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("link", { name: "Sign In" })).toBeFocused();
});
