import type { Page } from "@playwright/test";
import { dateAt } from "~/domain/basics/days";
import { DAY_MS, fromNow, MINUTE_MS } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { makeAdmin } from "../../sandbox/samples/factories";
import { expect, expectAccessible, test, toast } from "../support/browser";
import { CALENDLY_ENV, calendlyEvent, enableCalendly, signCalendly } from "../support/calendly";
import { availableTo, book, clientWithAnHour } from "../support/scheduling";

test.use({ timezoneId: "Europe/Berlin" });

/** Books the first time of one of the month's free days. */
async function confirmDay(page: Page, index: number): Promise<Date> {
  const day = page.getByRole("link", { name: /free times?$/ }).nth(index);
  await day.click();
  await expect(day).toHaveAttribute("aria-current", "date");
  const slot = page.getByRole("radio").first();
  await slot.check();
  const startsAt = new Date(await slot.inputValue());
  await page.getByRole("button", { name: "Confirm Booking" }).click();
  return startsAt;
}

async function turnMonth(page: Page): Promise<void> {
  const grid = page.getByRole("navigation", { name: /\d{4}$/ });
  const month = await grid.getAttribute("aria-label");
  await page.getByRole("link", { name: "Next month" }).click();
  await expect(grid).not.toHaveAttribute("aria-label", month!);
}

test("a client books in their own zone, moves the session and cancels it", async ({
  page,
  site,
  signIn,
  javaScriptEnabled,
}) => {
  const client = await clientWithAnHour();
  await signIn(client);
  await page.goto("/consultant/hours");
  await page.getByRole("link", { name: "Start Session" }).click();
  await page.getByRole("link", { name: "45 minutes" }).click();
  if (!javaScriptEnabled) {
    await page.getByLabel("Time zone").selectOption("Europe/Berlin");
    await page.getByRole("button", { name: "Change" }).click();
  }
  await expect(page.getByText("Times in Europe/Berlin")).toBeVisible();
  await page.getByRole("button", { name: "Confirm Booking" }).click();
  await expect(page.getByRole("alert")).toContainText("Choose a time");

  // A week into next month is always outside the cancellation notice.
  await turnMonth(page);
  const startsAt = await confirmDay(page, 5);
  await expect(toast(page)).toContainText(/Session Booked.* GMT\+[12]/);
  expect(await db.consultingSession.findFirst()).toMatchObject({ startsAt, minutes: 45 });
  expect(await availableTo(client)).toBe(15);
  const confirmation = await site.mailTo(client.email, /Session confirmed.* GMT\+[12]/);
  expect(String(confirmation.attachments[0]?.content)).toContain("METHOD:REQUEST");

  await page.getByRole("link", { name: "Move" }).click();
  const movedTo = await confirmDay(page, 6);
  await expect(toast(page)).toContainText("Session Moved");
  expect(await db.consultingSession.findFirst()).toMatchObject({ startsAt: movedTo });

  await page.getByRole("link", { name: /^Cancel/ }).click();
  await page.getByRole("button", { name: "Cancel Session" }).click();
  await expect(toast(page)).toContainText("Session Cancelled");
  expect(await availableTo(client)).toBe(60);
  const cancellation = await site.mailTo(client.email, "Session cancelled");
  expect(String(cancellation.attachments[0]?.content)).toMatch(/METHOD:CANCEL.*SEQUENCE:2/s);
});

test("an admin runs the day from the calendar @nojs", async ({ page, signIn }) => {
  const [admin, client] = [await makeAdmin(), await clientWithAnHour()];
  const missedAt = fromNow(-MINUTE_MS);
  await book(client, missedAt, 30, admin);
  await signIn(admin);
  await page.goto(`/admin/calendar?day=${dateAt(missedAt, "America/New_York")}`);
  await page.getByRole("link", { name: "No-show" }).click();
  await page.getByLabel("The minutes").selectOption("Count them as used");
  await page.getByRole("button", { name: "Mark as No-show" }).click();
  await expect(toast(page)).toContainText("Marked as a no-show");

  const date = dateAt(fromNow(3 * DAY_MS), "America/New_York");
  await page.getByRole("link", { name: "Add Event" }).click();
  await page.getByLabel("Title").fill("Planning");
  await page.getByLabel("Date").fill(date);
  await page.getByLabel("Start").fill("10:00");
  await page.getByLabel("End", { exact: true }).fill("11:00");
  await page.getByRole("button", { name: "Add Event" }).click();

  await page.getByRole("link", { name: "Open Scheduler" }).click();
  await page.getByLabel("Search clients").fill(client.email);
  await page.getByRole("button", { name: "Search" }).click();
  await page.getByRole("link", { name: "Book", exact: true }).click();
  await page.getByRole("link", { name: "30 minutes" }).click();
  await page.getByLabel("Date").fill(date);
  await page.getByLabel("Time", { exact: true }).fill("20:10");
  await page.getByRole("button", { name: "Book This Time" }).click();
  const entries = page.getByRole("main").getByRole("listitem");
  await expect(entries).toHaveText([/10:00 AM60 minPlanningInternal/, /8:10 PM30 minTest Client/]);

  await page.getByRole("link", { name: "Cancel" }).click();
  await page.getByRole("button", { name: "Cancel Session" }).click();
  await page.getByRole("button", { name: "Remove" }).click();
  await expect(page.getByText("Nothing scheduled")).toBeVisible();
  expect(await availableTo(client)).toBe(30);
  await page.locator("[aria-current=date]").click();
  await expect(page.getByRole("heading", { name: "Today's Schedule" })).toBeVisible();
});

test.describe("with a secret for Calendly", () => {
  test.use({ siteEnv: CALENDLY_ENV });

  test("Calendly opens as a popup, falls back to a window, and books by webhook", async ({
    page,
    site,
    signIn,
    javaScriptEnabled,
  }) => {
    let widget: string | null = null;
    await page.context().route(/^https:\/\/([\w.]+\.)?calendly\.com\//, (route) => {
      if (!route.request().url().endsWith("widget.js")) return route.fulfill({ body: "" });
      return widget
        ? route.fulfill({ body: widget, contentType: "text/javascript" })
        : route.abort();
    });
    await enableCalendly();
    await signIn(await clientWithAnHour());
    await page.goto("/consultant/book?service=web-development&minutes=30");
    await page.getByRole("button", { name: "Reserve and Choose a Time" }).click();
    const link = (await page.getByRole("link", { name: "Open Calendly" }).getAttribute("href"))!;
    expect(link).toContain("https://calendly.com/test-agency/30min?");

    if (javaScriptEnabled) {
      const open = page.getByRole("button", { name: "Open Scheduler" });
      await page.evaluate("window.open = (...args) => { window.asked = args; return null; }; 0");
      await open.click();
      await expect(toast(page)).toContainText(
        "Need Help Scheduling?Please call us at (919) 555-0100",
      );
      await expect(
        page.getByText("Failed to load the scheduling script. Popup was blocked"),
      ).toBeVisible();
      expect(await page.evaluate("window.asked")).toEqual([link, "_blank", "width=900,height=800"]);

      widget = "window.Calendly = { initPopupWidget() {} }";
      await page.evaluate("window.open = () => (window.opened = {}); 0");
      await open.click();
      await expect(toast(page)).toContainText("Scheduler Opened");
      expect(await page.evaluate("window.opened")).toEqual({ opener: null });

      widget = `window.Calendly = { initPopupWidget({ url }) {
      document.body.append(Object.assign(document.createElement("div"), { className: "calendly-overlay", title: url }));
    } }`;
      await page.reload();
      await page.evaluate("window.open = () => null; 0");
      await open.click();
      await expect(toast(page)).toContainText("Scheduler Opened");
      await expect(page.locator(".calendly-overlay")).toHaveAttribute("title", link);
    }

    const token = new URL(link).searchParams.get("utm_content");
    const startsAt = fromNow(5 * DAY_MS).toISOString();
    const body = calendlyEvent("created", { id: "a", startsAt, token });
    async function deliver(signature: string): Promise<number> {
      const headers = { "Calendly-Webhook-Signature": signature };
      return (await fetch(`${site.url}/webhooks/calendly`, { method: "POST", body, headers }))
        .status;
    }
    expect([await deliver("t=1,v1=0"), await deliver(signCalendly(body))]).toEqual([400, 200]);
    if (!javaScriptEnabled) await page.reload();
    await expect(page.getByText(/^Booked for/)).toBeVisible();
  });

  test("the scheduling pages are accessible @js @release", async ({ page, signIn }) => {
    const admin = await clientWithAnHour({ staffRole: "owner", timeZone: "America/New_York" });
    const startsAt = fromNow(3 * DAY_MS);
    const session = `session=${await book(admin, startsAt, 30, admin)}`;
    await signIn(admin);
    for (const path of [
      "/consultant/book?minutes=30",
      `/consultant/book/cancel?${session}`,
      `/admin/calendar?day=${dateAt(startsAt, "America/New_York")}`,
      "/admin/calendar/event",
      `/admin/calendar/cancel?${session}`,
      `/admin/calendar/no-show?${session}`,
      "/admin/calendar/book?q=test",
      `/admin/calendar/book?${session}`,
      "/admin/calendar/availability",
      "/admin/calendar/event-types",
      "/admin/calendar/integrations",
    ]) {
      await page.goto(path);
      await expectAccessible(page);
    }
  });
});
