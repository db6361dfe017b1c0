import { SYSTEM as actor } from "~/domain/access/principal";
import { logWork } from "~/domain/sessions/add.server";
import { startTimer } from "~/domain/sessions/timer-steps.server";
import { fromNow, MINUTE_MS, now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { buy, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { expect, expectAccessible, test, toast } from "../support/browser";
import { book } from "../support/sessions";

test("a client buys and books half an hour, it is timed, and the rest returns to the balance @both", async ({
  page,
  signIn,
  openBrowser,
  javaScriptEnabled,
}) => {
  await signIn(await makeClient({ timeZone: "America/New_York" }));
  await page.goto("/consult?service=web-development&type=minutes");
  await page.getByRole("button", { name: "Purchase 30 Minute Session" }).click();
  await page.getByRole("button", { name: "Pay", exact: true }).click();
  await expect(page.getByRole("region", { name: "Payment confirmation" })).toContainText("$75.00");

  await page.goto("/consultant/sessions");
  await page.getByRole("link", { name: "Schedule Call" }).click();
  await page.getByRole("radio").first().check();
  await page.getByRole("button", { name: "Confirm Booking" }).click();
  const card = page.getByRole("article");
  await expect(card).toContainText("scheduled");

  const admin = await openBrowser(await makeAdmin());
  await admin.goto("/admin/sessions");
  await admin.getByRole("button", { name: "Start" }).click();
  await admin
    .getByRole("dialog", { name: "Start Early?" })
    .getByRole("button", { name: "Start Now" })
    .click();
  await expect(toast(admin)).toContainText("Session StartedTimer is now running");
  if (!javaScriptEnabled) await page.reload();
  await expect(card).toContainText("running");

  await admin.getByLabel("Work note").fill("Fixed the checkout");
  await admin.getByRole("button", { name: "Pause" }).click();
  await expect(toast(admin)).toContainText("Session Paused");
  // Stands for ten minutes and a second on the call.
  await db.timer.updateMany({ data: { bankedMs: 601_000 } });
  await admin.reload();
  await expect(admin.getByRole("timer")).toHaveText("10:01");
  await admin.getByRole("button", { name: "Finish" }).click();
  await expect(toast(admin)).toContainText("Session ended. Used 11 minute(s).");

  if (!javaScriptEnabled) await page.reload();
  await expect(card).toContainText(/11 of 30 minutes used.*\$27\.50/);
  await page.goto("/consultant/hours");
  await expect(page.getByText("0h 19m").first()).toBeVisible();
  await expect(page.getByText("Fixed the checkout")).toBeVisible();
  expect(await db.payment.count()).toBe(1);
});

test("case 10: a slow browser clock changes nothing, and a timer ends by itself @js", async ({
  page,
  signIn,
}) => {
  const client = await makeClient();
  await buy(client, "minutes-30");
  await buy(client, "minutes-15");
  await signIn(await makeAdmin());
  await page.clock.setSystemTime(fromNow(-10 * MINUTE_MS));
  await page.goto("/admin/sessions");
  const start = page.getByRole("button", { name: "Start" }).first();
  const timer = page.getByRole("timer");

  await start.click();
  await expect(timer).toHaveText(/^0:\d\d$/);
  await expect(timer).not.toHaveText(await timer.innerText());
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(toast(page)).toContainText("Session Completed");
  const { startedAt, stoppedAt, bankedMs } = await db.timer.findFirstOrThrow();
  expect(bankedMs).toBe(stoppedAt!.getTime() - startedAt.getTime());

  await start.click();
  await page.getByLabel("Work note").fill("Typed as the time ran out");
  await db.timer.updateMany({ where: { state: "running" }, data: { dueAt: now() } });
  await expect(toast(page)).toContainText("Session Auto-Completed");
  await expect
    .poll(() => db.consultingSession.findFirst({ where: { minutes: 30 } }))
    .toMatchObject({ usedMinutes: 30, note: "Typed as the time ran out" });
});

test("an admin bills a session afterwards, and takes its payment in a new tab @js @release", async ({
  page,
  signIn,
}) => {
  const client = await makeClient();
  await signIn(await makeAdmin());
  await page.goto(`/admin/sessions/new?client=${client.id}`);
  await page.getByLabel("Service", { exact: true }).selectOption("Web Development");
  await page.getByRole("button", { name: "Create Session" }).click();
  await page.getByRole("button", { name: "Start" }).click();
  await page.getByRole("button", { name: "Pause" }).click();
  await expect(toast(page)).toContainText("Session Paused");
  await db.timer.updateMany({ data: { bankedMs: 5 * MINUTE_MS } });
  await page.getByRole("button", { name: "Finish" }).click();
  await expect(toast(page)).toContainText("Used 5 minute(s). Processing payment of $12.50...");

  const opening = page.context().waitForEvent("page");
  await page.getByRole("button", { name: "Take Payment" }).click();
  await expect(toast(page)).toContainText("Payment Processing");
  const checkout = await opening;
  await checkout.getByRole("button", { name: "Pay", exact: true }).click();
  await expect(checkout).toHaveURL(/\/admin\/sessions\?payment=success/);
  await expect(checkout.getByText("Received $12.50 for Test Client.")).toBeVisible();
});

test("the session pages and their dialogs are accessible @js @release", async ({
  page,
  signIn,
}) => {
  const client = await makeClient();
  await buy(client, "minutes-30");
  await buy(client, "hours-2");
  await logWork({
    actor,
    email: client.email,
    service: "web-development",
    minutes: 20,
    note: "Notes",
  });
  await startTimer({ actor, sessionId: await book(client, 30) });
  await signIn(client);
  await page.goto("/consultant/sessions");
  await expectAccessible(page);

  await signIn(await makeAdmin());
  for (const [path, dialogs] of [
    ["/admin/sessions", ["Log Work", "Extend", "Edit"]],
    ["/admin/sessions?tab=hours", ["Grant Hours", "Edit", "Discount", "History"]],
  ] as const) {
    await page.goto(path);
    await expectAccessible(page);
    for (const name of dialogs) {
      await page.getByRole("link", { name, exact: true }).first().click();
      await expect(page.getByRole("dialog")).toBeVisible();
      await expectAccessible(page);
      await page.keyboard.press("Escape");
      await expect(page).toHaveURL(path);
    }
  }
});
