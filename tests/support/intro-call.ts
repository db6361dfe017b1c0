import { expect, type Page } from "@playwright/test";
import { db, type Lead } from "~/platform/db/client.server";
import { configure } from "../../sandbox/samples/factories";
import type { Site } from "../../sandbox/site/site";
import { linkIn } from "../../sandbox/stand-ins/smtp";

export const CALLER = {
  firstName: "Robin",
  lastName: "Caller",
  email: "robin@example.com",
  topic: "A shop for our bakery",
};

export function offerIntroCalls(): Promise<void> {
  return configure("introCalls", { enabled: true });
}

/**
 * Asks for the last free time of the day that `/book` shows, and confirms it by the mailed link.
 * Opens that page unless the browser is on it. Ends on the call's page, and needs no script.
 */
export async function bookIntroCall(page: Page, site: Site, caller = CALLER): Promise<Lead> {
  if (!page.url().startsWith(`${site.url}/book`)) await page.goto("/book");
  await page.getByRole("radio").last().check();
  await page.getByLabel("First Name").fill(caller.firstName);
  await page.getByLabel("Last Name").fill(caller.lastName);
  await page.getByLabel("Email").fill(caller.email);
  await page.getByLabel("Topic").fill(caller.topic);
  await page.getByRole("button", { name: "Request This Time" }).click();
  await expect(page.getByRole("heading", { name: "One more step" })).toBeVisible();

  await page.goto(linkIn(await site.mailTo(caller.email, "Confirm your intro call")));
  await page.getByRole("button", { name: "Confirm Call" }).click();
  await expect(page.getByRole("heading", { name: "Your call is booked" })).toBeVisible();
  return db.lead.findFirstOrThrow({ where: { email: caller.email } });
}
