import { db } from "~/platform/db/client.server";
import { makeAdmin } from "../../sandbox/samples/factories";
import { expect, expectAccessible, test } from "../support/browser";
import { bookIntroCall, CALLER, offerIntroCalls } from "../support/intro-call";

test("a visitor from a campaign books a free call in their own zone @js @release", async ({
  page,
  site,
}) => {
  await offerIntroCalls();
  await page.goto("/?utm_source=newsletter&utm_campaign=Spring");
  await page.getByRole("contentinfo").getByRole("link", { name: "About" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("About");
  await page.getByRole("link", { name: "Book a Free Call" }).click();
  await page.getByLabel("Time Zone").selectOption("Europe/Berlin");
  await expect(page.getByText("Times in Europe/Berlin")).toBeVisible();

  expect(await bookIntroCall(page, site)).toMatchObject({
    message: CALLER.topic,
    sourcePath: "/about",
    campaign: "spring",
    campaignSource: "newsletter",
  });
  expect(await db.introCall.findMany()).toMatchObject([{ timeZone: "Europe/Berlin" }]);
  await site.mailTo(CALLER.email, /Intro call booked: .* GMT\+[12]$/);
});

test("the pages of an intro call are accessible @js @release", async ({ page, site, signIn }) => {
  await offerIntroCalls();
  await page.goto("/book");
  await expectAccessible(page);
  const lead = await bookIntroCall(page, site);
  await expectAccessible(page);

  await signIn(await makeAdmin());
  const leadPath = `/admin/leads/${lead.id}`;
  for (const path of [
    "/admin/leads",
    leadPath,
    `${leadPath}/call`,
    "/admin/calendar/event-types",
  ]) {
    await page.goto(path);
    await expectAccessible(page);
  }
});
