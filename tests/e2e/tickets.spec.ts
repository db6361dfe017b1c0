import type { Page } from "@playwright/test";
import { adminTicketPath, ticketPath } from "~/domain/tickets/ticket";
import { buy, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { upload } from "../../sandbox/samples/upload";
import { linkIn } from "../../sandbox/stand-ins/smtp";
import { downloaded, expect, expectAccessible, test, toast } from "../support/browser";
import { makeTicket } from "../support/tickets";

async function attach(page: Page, name: string, content: string): Promise<void> {
  const file = { name, mimeType: "text/plain", buffer: Buffer.from(content) };
  await page.getByLabel("Attachments").setInputFiles(file);
}

async function reply(page: Page, message: string): Promise<void> {
  await page.getByLabel("Reply").fill(message);
  await page.getByRole("button", { name: "Send Reply" }).click();
  await expect(page.getByRole("log")).toContainText(message);
  await expect(page.getByLabel("Reply")).toHaveValue("");
}

test("a ticket goes from the client to staff and back", async ({
  page,
  site,
  signIn,
  openBrowser,
}) => {
  const client = await makeClient();
  await buy(client, "hours-2");
  await signIn(client);
  await page.goto("/consultant/support");
  await page.getByRole("link", { name: "New Ticket" }).click();
  await page.getByLabel("Service Category").selectOption("Support & Other");
  await page.getByLabel("Specific Service").selectOption("Technical Issue");
  await page.getByLabel("Subject").fill("Checkout <b>fails</b>");
  await page.getByRole("button", { name: "Create Ticket" }).click();
  await expect(page.getByRole("alert")).toContainText("Description is required");
  await page.getByLabel("Description").fill("The log is attached.");
  await attach(page, "log.txt", "error 502");
  await page.getByRole("button", { name: "Create Ticket" }).click();
  await expect(page.getByRole("heading", { name: "Checkout <b>fails</b>" })).toBeVisible();

  const staff = await openBrowser(await makeAdmin());
  await staff.goto(linkIn(await site.mailTo("hello@example.com", "Checkout")));
  await expect(staff.getByText("Waiting for staff")).toBeVisible();
  await expect(staff.getByText("2h 0m")).toBeVisible();
  expect(await downloaded(staff, "log.txt")).toBe("error 502");
  await staff.getByLabel("Note").fill("Their proxy again");
  await staff.getByRole("button", { name: "Add Note" }).click();
  await expect(toast(staff)).toContainText("Internal note added");
  await attach(staff, "fix.txt", "raise the timeout");
  await reply(staff, "Please try this.");
  await staff.getByLabel("Status").selectOption("Resolved");
  await staff.getByRole("button", { name: "Update Ticket" }).click();
  await expect(toast(staff)).toContainText("Ticket status updated");

  await page.goto(linkIn(await site.mailTo(client.email, /^Re:/)));
  await expect(page.getByLabel("Status")).toHaveValue("resolved");
  expect(await downloaded(page, "fix.txt")).toBe("raise the timeout");
  await reply(page, "It still fails.");
  await expect(page.getByLabel("Status")).toHaveValue("open");

  await staff.goto("/admin/support-tickets?waiting=yes");
  await staff.getByRole("link", { name: "Delete" }).click();
  await staff.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(staff.getByText("No support tickets found")).toBeVisible();
});

test("a reply arrives without losing a draft, and buttons wait until there is something to send @js @release", async ({
  page,
  signIn,
  openBrowser,
}) => {
  const client = await makeClient();
  const id = await makeTicket(client, { files: [upload(`${"long-".repeat(30)}.txt`, "x")] });
  await signIn(client);
  await page.goto(ticketPath(id));
  const send = page.getByRole("button", { name: "Send Reply" });
  const update = page.getByRole("button", { name: "Update Ticket" });
  await page.getByLabel("Reply").fill("  ");
  await expect(send).toBeDisabled();
  await expect(update).toBeDisabled();
  await page.getByLabel("Priority").selectOption("High");
  await expect(update).toBeEnabled();
  await page.getByLabel("Reply").fill("Half a thought");

  const admin = await makeAdmin();
  const staff = await openBrowser(admin);
  await staff.goto(adminTicketPath(id));
  await reply(staff, "We are on it.");
  await expect(page.getByRole("log")).toContainText("We are on it.");
  await expect(page.getByLabel("Reply")).toHaveValue("Half a thought");
  await expect(send).toBeEnabled();
  await expectAccessible(page);

  await page.goto("/consultant/support");
  await expectAccessible(page);
  await page.getByRole("link", { name: "New Ticket" }).click();
  await page.getByLabel("Service Category").selectOption("Design Services");
  await page.getByLabel("Specific Service").selectOption("Logo Design");
  await expect(page.getByRole("button", { name: "Create Ticket" })).toBeEnabled();
  await page.getByLabel("Service Category").selectOption("Web Development");
  await expect(page.getByLabel("Specific Service")).toHaveValue("");
  await expect(page.getByRole("button", { name: "Create Ticket" })).toBeDisabled();
  await expectAccessible(page);

  await signIn(admin);
  for (const path of [
    adminTicketPath(id),
    `${adminTicketPath(id)}/delete`,
    "/admin/support-tickets",
  ]) {
    await page.goto(path);
    await expectAccessible(page);
  }
});
