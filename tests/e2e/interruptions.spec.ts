import type { Locator, Page } from "@playwright/test";
import { SYSTEM as actor } from "~/domain/access/principal";
import { addMonths, monthOf } from "~/domain/basics/days";
import { adminOrderPath } from "~/domain/orders/paths";
import { markOrderPaid } from "~/domain/payments/record-payment.server";
import { pauseTimer, startTimer } from "~/domain/sessions/timer-steps.server";
import { businessDate } from "~/domain/settings/books.server";
import { adminTicketPath, ticketPath } from "~/domain/tickets/ticket";
import { db } from "~/platform/db/client.server";
import { buy, configure, makeAdmin, makeClient, PASSWORD } from "../../sandbox/samples/factories";
import { INQUIRY } from "../../sandbox/samples/inquiry";
import { offerPlan } from "../../sandbox/samples/plans";
import { makeRetainer } from "../../sandbox/samples/retainers";
import { HttpClient } from "../../sandbox/site/http";
import { freePort } from "../../sandbox/site/server";
import { linkIn } from "../../sandbox/stand-ins/smtp";
import { expect, test, toast } from "../support/browser";
import { fee, invoice } from "../support/invoices";
import { startProxy } from "../support/proxy";
import { book } from "../support/sessions";
import { makeTicket } from "../support/tickets";

const TEXT = "Twenty minutes of careful writing";

function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

async function signInByForm(page: Page, email: string): Promise<void> {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Sign In").click();
}

test("the contact form outlasts going offline and maintenance @js", async ({ page, context }) => {
  await page.goto("/contact");
  await page.getByLabel("First Name").fill(INQUIRY.firstName);
  await page.getByLabel("Last Name").fill(INQUIRY.lastName);
  await page.getByLabel("Email").fill(INQUIRY.email);
  await page.getByLabel("Phone").fill(INQUIRY.phone);
  await page.getByLabel("Service Category").selectOption(INQUIRY.serviceCategory);
  const message = page.getByLabel("Message");
  await message.fill(TEXT);

  await context.setOffline(true);
  await button(page, "Send Message").click();
  await expect(toast(page)).toContainText("There was an error sending your message. Please try");
  await expect(page.getByRole("alert")).toContainText("could not send this, as you are offline");
  await page.getByRole("link", { name: "privacy policy", exact: true }).click();
  await expect(toast(page)).toContainText("That page could not be loaded");
  await expect(page).toHaveURL("/contact");
  await expect(message).toHaveValue(TEXT);
  await context.setOffline(false);

  await configure("maintenance", { enabled: true });
  await page.getByText("Under Maintenance").waitFor();
  await button(page, "Send Message").click();
  await expect(page.getByRole("alert")).toContainText("could not send this during maintenance");
  await configure("maintenance", { enabled: false });
  await expect(page.getByText("Under Maintenance")).toBeHidden();

  await button(page, "Send Message").click();
  await expect(toast(page)).toContainText("Message Sent!");
  await expect(message).toHaveValue("");
  expect(await db.lead.findMany()).toMatchObject([{ ...INQUIRY, message: TEXT }]);
  await page.getByRole("link", { name: "privacy policy", exact: true }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Privacy");
});

test("a public page opens the panel, unless the connection is lost @js @release", async ({
  page,
  context,
  signIn,
}) => {
  await signIn(await makeAdmin());
  await page.goto("/about");
  const panelLink = page.getByRole("link", { name: "Admin", exact: true });
  const heading = page.getByRole("heading", { level: 1 });
  const about = await heading.innerText();

  await context.setOffline(true);
  await panelLink.click();
  await expect(toast(page)).toContainText("That page could not be loaded");
  await expect(page).toHaveURL("/about");
  await context.setOffline(false);

  await panelLink.click();
  await page.getByRole("link", { name: "User Management" }).waitFor();
  await expect(page).toHaveURL("/admin");
  await page.goBack();
  await expect(heading).toHaveText(about, { useInnerText: true });

  await page.goto("/admin/nowhere");
  await page.getByRole("link", { name: "Return Home" }).click();
  await expect(page).toHaveURL("/");
});

test("behind a proxy, a restart and a lost answer cost nothing @js @release", async ({
  page,
  site,
  signIn,
}) => {
  const client = await makeClient();
  await buy(client, "hours-2");
  const sessionId = await book(client, 30);
  await startTimer({ actor, sessionId });
  const ticketId = await makeTicket(client);
  await signIn(client);
  const proxyUrl = `http://127.0.0.1:${await freePort()}`;
  const proxy = await startProxy(proxyUrl, site.url);

  try {
    await page.goto(`${proxyUrl}/consultant/sessions`);
    await expect(page.getByRole("article")).toContainText("running");
    await site.server.stop();
    await page.getByText("This page is out of date").waitFor();
    await pauseTimer({ actor, sessionId });
    await site.restart();
    await expect(page.getByRole("article")).toContainText("paused");
    await expect(page.getByText("This page is out of date")).toBeHidden();

    // Only a stream that has reconnected can tell the page of this.
    const staff = await HttpClient.signedIn(site, await makeAdmin());
    await staff.post("/admin/sessions", { intent: "stop", sessionId });
    await expect(page.getByRole("article")).toContainText("completed");

    await page.goto(proxyUrl + ticketPath(ticketId));
    await page.getByLabel("Reply").fill(TEXT);
    proxy.losesAnswers = true;
    await button(page, "Send Reply").click();
    await expect(toast(page)).toContainText(/Failed to send message.*the answer was lost/);
    await expect(page.getByRole("log")).toContainText(TEXT);
    proxy.losesAnswers = false;
    await button(page, "Send Reply").click();
    await expect(toast(page)).toContainText("Message sent successfully");
    await expect(page.getByRole("log").getByText(TEXT)).toHaveCount(1);
  } finally {
    proxy.stop();
  }
});

test("a part payment counts once, though the page has heard of it meanwhile @js", async ({
  page,
  site,
  signIn,
}) => {
  const orderId = await invoice(await makeClient(), [fee(100_000)]);
  await signIn(await makeAdmin());
  const proxyUrl = `http://127.0.0.1:${await freePort()}`;
  const proxy = await startProxy(proxyUrl, site.url);
  const dialog = page.getByRole("dialog");

  try {
    await page.goto(`${proxyUrl}${adminOrderPath(orderId)}/mark-paid`);
    await dialog.getByLabel("Amount").fill("400");
    proxy.losesAnswers = true;
    await button(page, "Mark Paid").click();
    await expect(dialog).toContainText("the answer was lost");
    await expect(dialog).toContainText("outstanding, $600.00");
    proxy.losesAnswers = false;
    await button(page, "Mark Paid").click();
    await expect(toast(page)).toContainText("$600.00 is outstanding");

    await page.getByRole("link", { name: "Mark Paid" }).click();
    await dialog.getByLabel("Amount").fill("100");
    await markOrderPaid({ actor, orderId, amountCents: 10_000 });
    await button(page, "Mark Paid").click();
    await expect(dialog).toContainText("recorded meanwhile");
    await expect(dialog).toContainText("outstanding, $500.00");
    await button(page, "Mark Paid").click();
    await expect(toast(page)).toContainText("$400.00 is outstanding");
  } finally {
    proxy.stop();
  }
});

test("a booking whose answer was lost keeps its time, and is made once @js", async ({
  page,
  signIn,
}) => {
  const client = await makeClient({ timeZone: "America/New_York" });
  await buy(client, "hours-2");
  await signIn(client);
  const month = addMonths(monthOf(businessDate()), 1);
  await page.goto(`/consultant/book?service=web-development&minutes=30&month=${month}`);
  await page.getByRole("radio").last().check();
  const startsAt = new Date(await page.getByRole("radio").last().inputValue());

  await page.route("**/consultant/book?*", async (route) => {
    if (route.request().method() !== "POST") return route.continue();
    await route.fetch();
    await route.abort();
  });
  await button(page, "Confirm Booking").click();
  await expect(page.getByRole("radio", { name: /\d{4}/ })).toBeChecked();
  await page.unrouteAll({ behavior: "wait" });

  await button(page, "Confirm Booking").click();
  await expect(page).toHaveURL("/consultant/sessions");
  expect(await db.consultingSession.findMany()).toMatchObject([{ startsAt }]);
});

test("an invoice whose answer was lost is issued once, though the page warns of it @js @release", async ({
  page,
  signIn,
}) => {
  await configure("billing", { offerInvoice: true });
  await signIn(await makeClient());
  const purchases = [
    ["service=web-development&product=hours-2&method=invoice", "Place Order", "Order Again"],
    [`plan=${await offerPlan()}`, "Order by Invoice", "Order Again by Invoice"],
  ] as const;

  for (const [query, label, labelOnceWarned] of purchases) {
    await page.goto(`/consultant/confirm-order?${query}`);
    await page.route("**/confirm-order?*", async (route) => {
      if (route.request().method() !== "POST") return route.continue();
      await route.fetch();
      await route.abort();
    });
    await button(page, label).click();
    await expect(page.locator("form").getByText("the answer was lost")).toBeVisible();
    await page.unrouteAll({ behavior: "wait" });
    await button(page, labelOnceWarned).click();
    await expect(page).toHaveURL(/billing/);
  }
  expect(await db.order.count()).toBe(purchases.length);
});

test("a sign-up whose answer was lost can be sent again @js @release", async ({ page }) => {
  await page.goto("/signup");
  await page.getByLabel("First Name").fill("Test");
  await page.getByLabel("Last Name").fill("Buyer");
  await page.getByLabel("Email").fill("buyer@example.com");
  await page.getByLabel("Password").fill(PASSWORD);
  await page.route("**/signup?*", async (route) => {
    const request = route.request();
    if (request.method() !== "POST") return route.continue();
    // Not `route.fetch`, which would give the browser the answer's cookie.
    const body = new URLSearchParams(request.postData()!);
    await fetch(request.url(), { method: "POST", body });
    await route.abort();
  });
  await button(page, "Create Account").click();
  await expect(toast(page)).toContainText("the answer was lost");
  await page.unrouteAll({ behavior: "wait" });
  expect(await db.user.count()).toBe(1);

  await button(page, "Create Account").click();
  await expect(toast(page)).toContainText("Account Created Successfully!");
});

test("offline, each way to Stripe stays on its page @js @release", async ({
  page,
  context,
  site,
  signIn,
}) => {
  const client = await makeClient();
  await makeRetainer(client);
  await signIn(client);
  const ways = {
    "Pay $1,200.00 by Card": linkIn(await site.mailTo(client.email, "Invoice")),
    "Continue to Payment": `/consultant/confirm-order?plan=${await offerPlan()}`,
    "Save a Card": "/consultant/retainers",
  };

  for (const [label, address] of Object.entries(ways)) {
    await page.goto(address);
    await context.setOffline(true);
    await button(page, label).click();
    await expect(toast(page)).toContainText("you are offline");
    await context.setOffline(false);
    await button(page, label).click();
    await page.waitForURL(({ origin }) => origin !== site.url);
  }

  // A 204 leaves the page in mid-navigation, which is how Back can restore it.
  await page.route(`${new URL(page.url()).origin}/**`, (route) => route.fulfill({ status: 204 }));
  await page.goto(ways["Save a Card"]);
  const left = page.waitForResponse((response) => !response.url().startsWith(site.url));
  await button(page, "Save a Card").click();
  await left;
  await expect(button(page, "Save a Card")).toBeDisabled();
  await page.evaluate(() =>
    dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true })),
  );
  await expect(button(page, "Save a Card")).toBeEnabled();
});

test("a draft comes back for its writer alone @js @release", async ({ page, signIn }) => {
  const client = await makeClient();
  await signIn(client);
  await page.goto("/consultant/support/new");
  const description = page.getByLabel("Description");
  await description.fill(TEXT);
  await page.getByLabel("Service Category").selectOption("Support & Other");
  await page.getByLabel("Specific Service").selectOption("Technical Issue");
  const file = { name: "log.txt", mimeType: "text/plain", buffer: Buffer.from("error") };
  await page.getByLabel("Attachments").setInputFiles(file);
  await page.keyboard.press("Escape");
  await expect(description).toBeHidden();
  await page.getByRole("link", { name: "New Ticket" }).click();
  await expect(description).toHaveValue(TEXT);
  await expect(page.getByLabel("Attachments")).toHaveValue(/log\.txt$/);

  await db.signIn.deleteMany();
  await button(page, "Create Ticket").click();
  await expect(page.getByRole("dialog")).toContainText("your sign-in had ended");
  await expect(description).toHaveValue(TEXT);
  await page.getByRole("link", { name: "Sign in again" }).click();
  await signInByForm(page, (await makeClient()).email);
  await page.getByLabel("Subject").fill("Somebody else's");
  await expect(description).toHaveValue("");

  await signIn(client);
  await page.reload();
  await expect(description).toHaveValue(TEXT);
  await expect(page.getByLabel("Subject")).toHaveValue("");
  await expect(page.getByLabel("Specific Service")).toHaveValue("technical-issue");
  await expect(page.getByRole("dialog")).toContainText("Please choose its files again");
});

test("without script, a refused reply can be sent again @nojs", async ({ page, signIn }) => {
  const admin = await makeAdmin();
  await signIn(admin);
  await page.goto(adminTicketPath(await makeTicket(await makeClient())));
  await page.getByLabel("Reply").fill(TEXT);
  await db.signIn.deleteMany();
  await button(page, "Send Reply").click();
  await expect(page.getByLabel("What you typed")).toHaveValue(TEXT);

  await signIn(admin);
  await button(page, "Send Again").click();
  await expect(page.getByRole("log")).toContainText(TEXT);
});

test("old text in one tab undoes nothing that another saved @js @release", async ({
  page,
  signIn,
  openBrowser,
}) => {
  const [admin, client] = [await makeAdmin(), await makeClient()];
  await buy(client, "hours-2");
  await startTimer({ actor, sessionId: await book(client, 30) });
  await signIn(admin);
  await page.goto("/admin/settings");
  await page.getByLabel("Tax ID").fill("Mine");
  await page.getByRole("link", { name: "Session Management" }).click();

  const note = page.getByLabel("Work Note");
  await note.fill("Not for the client");
  await button(page, "Pause").first().click();
  await expect(toast(page)).toContainText("Session Paused");
  const other = await openBrowser(admin);
  await other.goto("/admin/sessions");
  await other.getByLabel("Work Note").fill("");
  await button(other, "Resume").first().click();
  await expect(note).toHaveValue("");

  await note.fill(TEXT);
  await button(other, "Stop").first().click();
  await expect.poll(() => db.consultingSession.findFirst()).toMatchObject({ note: TEXT });

  await configure("billing", { taxId: "Theirs" });
  await page.getByRole("link", { name: "Settings", exact: true }).click();
  await expect(page.getByLabel("Tax ID")).toHaveValue("Mine");
  await button(page, "Save Settings").click();
  await expect(page.getByRole("alert")).toContainText('changed elsewhere, to "Theirs"');
});

test("an older tab saves only what was edited in it", async ({ page, signIn, openBrowser }) => {
  const admin = await makeAdmin();
  await signIn(admin);
  const older = await openBrowser(admin);
  await older.goto("/admin/settings");
  await older.getByLabel("Phone").fill("919 555 0111");
  await older.getByLabel("Tax ID").fill("Mine");

  await page.goto("/admin/settings");
  await page.getByLabel("Business Time Zone").selectOption("Europe/Berlin");
  await page.getByLabel("Tax ID").fill("Theirs");
  await button(page, "Save Settings").click();
  await expect(toast(page)).toContainText("Settings saved");

  await button(older, "Save Settings").click();
  await expect(older.getByRole("alert")).toContainText('changed elsewhere, to "Theirs"');
  await button(older, "Save Settings").click();
  await expect(toast(older)).toContainText("Settings saved");
  await expect(older.getByLabel("Business Time Zone")).toHaveValue("Europe/Berlin");
  await expect(older.getByLabel("Phone")).toHaveValue("919 555 0111");
  await expect(older.getByLabel("Tax ID")).toHaveValue("Mine");
});

test("the quickest double click posts once, so a new key is shown @js @release", async ({
  page,
  signIn,
}) => {
  await signIn(await makeAdmin());
  await page.goto("/admin/api-keys");
  await page.getByLabel("Name").fill("Timesheet script");
  await page.getByLabel("Role").selectOption("bookkeeper");
  let posts = 0;
  page.on("request", (request) => (posts += Number(request.method() === "POST")));

  await button(page, "Create Key").evaluate(async (element: HTMLElement) => {
    element.click();
    await new Promise((resolve) => setTimeout(resolve));
    element.click();
  });

  await expect(page.getByText("Copy Your New Key")).toBeVisible();
  expect(posts).toBe(1);
});
