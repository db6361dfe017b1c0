import type { Locator, Page } from "@playwright/test";
import { SYSTEM } from "~/domain/access/principal";
import { receiveInquiry } from "~/domain/leads/receive.server";
import { inquirySchema } from "~/domain/leads/schemas";
import { makeAdmin } from "../../sandbox/samples/factories";
import { INQUIRY } from "../../sandbox/samples/inquiry";
import { expect, expectAccessible, test, toast } from "../support/browser";
import { PUBLIC_PATHS } from "../support/public-paths";

const PHONE_SCREEN = { width: 360, height: 740 };

/** One page of each layout. The service pages differ only by colour, stats and process. */
const LAYOUTS = [
  "/",
  "/about",
  "/services",
  "/services/e-commerce",
  "/services/vector-graphics",
  "/projects",
  "/contact",
  "/terms",
];

function headerLink(page: Page, name: string): Locator {
  return page.getByRole("banner").getByRole("link", { name, exact: true });
}

function menuToggle(page: Page, name: string): Locator {
  return page.locator("header summary:visible", { hasText: name });
}

function scrollTop(page: Page): Promise<number> {
  return page.evaluate(() => window.scrollY);
}

test("a visitor asks about a service from a phone, and an admin follows it up", async ({
  page,
  site,
  signIn,
  javaScriptEnabled,
}) => {
  await page.setViewportSize(PHONE_SCREEN);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto("/");
  await page.getByRole("link", { name: "Explore Services" }).click();
  if (!javaScriptEnabled) {
    await expect(page).toHaveURL("/services");
    await menuToggle(page, "Menu").click();
    await menuToggle(page, "Services").click();
  }
  await menuToggle(page, "Creative Services").click();
  await headerLink(page, "Logo Design").click();
  await page.getByRole("link", { name: "Design My Logo" }).click();
  await expect(page.getByLabel("Service Category")).toHaveValue("creative-services");
  await expect(page.getByLabel("Specific Service")).toHaveValue("Logo Design");

  await page.getByLabel("First Name").fill("Zoë");
  await page.getByLabel("Message").fill("A <b>new</b> mark");
  await page.getByRole("button", { name: "Send Message" }).click();
  await expect(toast(page)).toContainText("Missing Information");
  await expect(page.getByRole("alert")).toContainText("Phone is required");
  await expect(page.getByLabel("Message")).toHaveValue("A <b>new</b> mark");

  await page.getByLabel("Last Name").fill("李");
  await page.getByLabel("Email").fill("zoe@example.com");
  await page.getByLabel("Phone").fill("+1 919.555.0142 ext. 7");
  await page.getByRole("button", { name: "Send Message" }).click();
  await expect(toast(page)).toContainText("Message Sent!");
  for (const label of ["First Name", "Service Category", "Specific Service", "Message"]) {
    await expect(page.getByLabel(label)).toHaveValue("");
  }
  await site.mailTo("hello@example.com", "New inquiry from Zoë 李");

  await signIn(await makeAdmin());
  await page.goto("/admin/leads?q=zoe");
  await page.getByRole("link", { name: "View the lead from Zoë 李" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("Logo Design");
  await expect(dialog).toContainText("A <b>new</b> mark");
  await dialog.getByLabel("Status").selectOption("Contacted");
  await dialog.getByRole("button", { name: "Save Changes" }).click();
  await expect(page).toHaveURL("/admin/leads?q=zoe");
  await expect(page.getByRole("row", { name: "Zoë 李" })).toContainText("Contacted");

  await page.getByRole("link", { name: "Delete the lead from Zoë 李" }).click();
  await dialog.getByRole("button", { name: "Delete Lead" }).click();
  await expect(page.getByText("No leads match that search")).toBeVisible();
});

test("the menu, the selects and the back-to-top button answer pointer and keyboard @js @release", async ({
  page,
}) => {
  const service = headerLink(page, "Computer Vision");
  await page.clock.install();
  await page.goto("/");

  await page.clock.pauseAt(Date.now() + 600_000);
  await menuToggle(page, "Services").click();
  await expect(service).toBeVisible();
  await page.mouse.move(5, 715);
  await page.clock.runFor(299);
  await expect(service).toBeVisible();
  await page.clock.runFor(1);
  await expect(service).toBeHidden();
  await page.clock.resume();

  const backToTop = page.getByRole("button", { name: "Back to top" });
  await expect(backToTop).toBeHidden();
  await page.evaluate(() => window.scrollTo(0, 301));
  await backToTop.click();
  await expect.poll(() => scrollTop(page)).toBe(0);
  await expect(backToTop).toBeHidden();

  await page.evaluate(() => window.scrollTo(0, 2000));
  await menuToggle(page, "Services").press("Enter");
  await service.press("Enter");
  await expect(page).toHaveURL("/services/computer-vision");
  await expect(service).toBeHidden();
  await expect.poll(() => scrollTop(page)).toBe(0);

  await headerLink(page, "Contact").click();
  const specific = page.getByLabel("Specific Service");
  await expect(specific).toBeDisabled();
  await page.getByLabel("Service Category").selectOption("Business Strategy");
  await expect(specific.locator("option")).toHaveCount(6);
  await specific.selectOption("Strategic Planning");
  await page.getByLabel("Service Category").selectOption("AI Integration");
  await expect(specific).toHaveValue("");

  await page.getByRole("link", { name: "Browse Services" }).press("Enter");
  await expect(service).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(service).toBeHidden();
  await expect(menuToggle(page, "Services")).toBeFocused();
});

test("a crawl meets no console error, hydration fault or third-party request @js @release", async ({
  page,
  site,
}) => {
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(`${page.url()}: ${error.message}`));
  page.on("console", (message) => {
    if (message.type() === "error") faults.push(`${page.url()}: ${message.text()}`);
  });
  page.on("request", (request) => {
    const isOwn = request.url().startsWith(`${site.url}/`) || request.url().startsWith("data:");
    if (!isOwn) faults.push(request.url());
  });

  for (const path of PUBLIC_PATHS) {
    await page.goto(path);
    if (!path.startsWith("/services/")) continue;
    const hero = await page.locator("main > section").first().boundingBox();
    expect(hero?.height, path).toBe(300);
  }
  expect(faults).toEqual([]);
});

test("every layout, the open menus and the lead inbox are accessible @js", async ({
  page,
  signIn,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  for (const path of [...LAYOUTS, "/nowhere"]) {
    await page.goto(path);
    await expectAccessible(page);
  }

  await signIn(await makeAdmin());
  await page.reload();
  await menuToggle(page, "Services").press("Enter");
  await expectAccessible(page);
  await page.setViewportSize(PHONE_SCREEN);
  await menuToggle(page, "Menu").click();
  await expect(headerLink(page, "Client Portal")).toBeVisible();
  await expect(headerLink(page, "Admin")).toBeVisible();
  await expectAccessible(page);

  const id = await receiveInquiry(SYSTEM, inquirySchema.parse({ ...INQUIRY, message: "Hello" }));
  for (const path of ["/admin/leads", `/admin/leads/${id}`]) {
    await page.goto(path);
    await expectAccessible(page);
  }
});
