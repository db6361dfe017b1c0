import { addDays, weekStartOf } from "~/domain/basics/days";
import { businessDate } from "~/domain/settings/books.server";
import { fromNow, MINUTE_MS } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { buy, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { expect, expectAccessible, test, toast } from "../support/browser";
import { work } from "../support/work";

test("a timer starts in one click, outlasts a restart, and becomes work @nojs", async ({
  site,
  page,
  signIn,
}) => {
  await buy(await makeClient(), "hours-1");
  await signIn(await makeAdmin());
  await page.goto("/admin/leads");
  await page.getByRole("button", { name: "Track Time" }).click();
  await site.restart();
  // Stands for an hour and a half at the desk. A slow restart must not add to it.
  await db.deskTimer.updateMany({ data: { startedAt: fromNow(-89.2 * MINUTE_MS) } });

  await page.reload();
  await expect(page.getByRole("timer")).toHaveText(/^1:29:/);
  await page.getByRole("button", { name: "Stop Timer" }).click();
  const dialog = page.getByRole("dialog", { name: "Finish the Entry" });
  await expect(dialog.getByLabel("Duration")).toHaveValue("1:30");
  await dialog.getByRole("radio", { name: "Test Client" }).check();
  await expect(dialog.getByText("Available: 1h 0m of Web Development")).toBeVisible();
  await dialog.getByLabel("Service").selectOption("web-development");
  await dialog.getByRole("button", { name: "Save Work" }).click();
  await expect(toast(page)).toContainText("1h 0m covered by hours, 0h 30m unbilled");
  await expect(page).toHaveURL("/admin/leads");
});

test("the week is filled in by keyboard, and an entry foresees what is unbilled @js @release", async ({
  page,
  signIn,
}) => {
  const [staff, client] = [await makeAdmin(), await makeClient()];
  await buy(client, "hours-2");
  const date = addDays(weekStartOf(businessDate()), -7);
  for (const service of ["crm-solutions", "web-development"]) {
    await work(staff, client, { service, date: addDays(date, -7), isNotCharged: true });
  }
  await signIn(staff);
  await page.goto(`/admin/time?view=week&date=${date}`);
  await page.getByRole("button", { name: "Copy Last Week's Rows" }).click();

  await page.getByRole("table").getByRole("textbox").first().click();
  for (const key of ["1", "Tab", "2", "ArrowDown", "3"]) await page.keyboard.press(key);
  await expect(page.getByRole("row").last()).toContainText("1:005:000:000:000:000:000:006:00");
  await expect(page.getByRole("row").nth(2)).toContainText("about 1h 0m would be unbilled");
  await page.keyboard.press("Enter");
  await expect(toast(page).last()).toContainText(
    "Saved 3 changes. 4h 0m of that work is unbilled.",
  );
  await expectAccessible(page);

  await buy(client, "hours-1");
  await page.getByRole("link", { name: "Add Work" }).click();
  await page.getByRole("radio").check();
  await page.getByRole("dialog").getByLabel("Service").selectOption("web-development");
  await page.getByLabel("Duration").fill("1,5");
  await expect(page.getByRole("dialog")).toContainText("1h 0m covered by hours, 0h 30m unbilled.");
});
