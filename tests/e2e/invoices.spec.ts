import { asStaff, SYSTEM } from "~/domain/access/principal";
import { writeInvoice } from "~/domain/receivables/issue.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { startDeskTimer } from "~/domain/work/desk-timers.server";
import { createProject } from "~/domain/work/projects.server";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { expect, expectAccessible, test, toast } from "../support/browser";
import { pdfText } from "../support/pdf";
import { work } from "../support/work";

test("work is invoiced, and accounts payable pays by the mailed link without signing in", async ({
  site,
  page,
  signIn,
  openBrowser,
}) => {
  const client = await makeClient();
  await signIn(await makeAdmin());
  await page.goto(`/admin/clients/${client.clientId}`);
  await page.getByRole("link", { name: "Add Work" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Service").selectOption("web-development");
  await dialog.getByLabel("Duration").fill("1,5");
  await dialog.getByLabel("Note").fill("Mended the checkout");
  await dialog.getByRole("button", { name: "Save Work" }).click();
  await expect(toast(page)).toContainText("1h 30m unbilled");

  await page.getByRole("link", { name: "Review" }).click();
  await page.getByRole("link", { name: "Invoice", exact: true }).click();
  await page.getByRole("button", { name: "Draft for Review" }).click();
  await page.getByRole("button", { name: "Preview and Issue" }).click();
  await page.getByRole("button", { name: "Issue and Send" }).click();
  await expect(toast(page).last()).toContainText("INV-00001");

  const mail = await site.mailTo(client.email, /INV-00001/);
  expect(await pdfText(mail.attachments[0]!.content)).toContain("Mended the checkout");
  const payer = await openBrowser();
  await payer.goto(mail.text!.match(/http\S+\/invoice\?token=\S+/)![0]);
  await payer.getByRole("button", { name: "Pay $225.00 by Card" }).click();
  await payer.getByRole("button", { name: "Pay", exact: true }).click();
  await expect(payer.getByText("Paid in full. Thank you.")).toBeVisible();

  await page.goto("/admin/time");
  await expect(page.getByRole("list", { name: "Work" })).toContainText("Invoiced");
  expect(await checkIntegrity()).toEqual([]);
});

test("Back from a new invoice's preview passes over the blank editor @js @release", async ({
  page,
  signIn,
}) => {
  const client = await makeClient();
  await signIn(await makeAdmin());
  await page.goto(`/admin/clients/${client.clientId}`);
  await page.getByRole("link", { name: "New Invoice" }).click();
  await page.getByLabel("Description").fill("Audit");
  await page.getByLabel("Unit Price").fill("100");
  await page.getByRole("button", { name: "Preview and Issue" }).click();
  await expect(page).toHaveURL(/\/issue$/);
  await page.goBack();
  await expect(page).toHaveURL(`/admin/clients/${client.clientId}`);
});

test("the pages of time, invoices, tax and teams are accessible @js @release", async ({
  page,
  signIn,
}) => {
  const [staff, client] = [await makeAdmin(), await makeClient()];
  const projectId = await createProject({
    actor: SYSTEM,
    client: client.id,
    name: "Relaunch",
    budgetMinutes: 60,
  });
  const { id: entryId } = await work(staff, client, { projectId });
  await startDeskTimer({ actor: asStaff(staff), entryId });
  const invoice = {
    actor: SYSTEM,
    clientId: client.id,
    lines: [{ description: "Audit", unitPriceCents: 50_000 }],
  };
  const draft = await writeInvoice({ ...invoice, intent: "draft" });
  const issued = await writeInvoice({ ...invoice, intent: "issue" });

  await signIn(staff);
  for (const path of [
    "/admin/time",
    `/admin/time/${entryId}`,
    "/admin/time?view=week&staff=all",
    `/admin/time/unbilled/${client.id}`,
    "/admin/time/projects",
    `/admin/invoices/${draft.orderId}`,
    `/admin/invoices/${draft.orderId}/issue`,
    `/admin/payments/${issued.orderId}`,
    "/admin/settings/tax",
    "/admin/staff",
    `/admin/clients/${client.id}/people`,
  ]) {
    await page.goto(path);
    await expectAccessible(page);
  }

  await signIn(client);
  for (const path of [
    "/consultant/hours/work",
    "/consultant/team",
    `/consultant/billing/${issued.orderId}`,
  ]) {
    await page.goto(path);
    await expectAccessible(page);
  }
});
