/** The kinds of page that no journey checks on its way. */
import type { Page } from "@playwright/test";
import { asPerson, asStaff, SYSTEM } from "~/domain/access/principal";
import { requestAddressChange } from "~/domain/accounts/change-address.server";
import { inviteColleague } from "~/domain/accounts/invitations.server";
import { issuePasswordLink } from "~/domain/accounts/user-access.server";
import { REPORTS } from "~/domain/reports/month-end/catalog.server";
import { startDeskTimer } from "~/domain/work/desk-timers.server";
import { DAY_MS, fromNow } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { configure, makeAdmin, makeClient, PASSWORD } from "../../sandbox/samples/factories";
import { makeRetainer } from "../../sandbox/samples/retainers";
import { turnOnTwoFactor } from "../../sandbox/samples/two-factor";
import { HttpClient } from "../../sandbox/site/http";
import { linkIn } from "../../sandbox/stand-ins/smtp";
import { expect, expectAccessible, hydrated, test } from "../support/browser";
import { fee, invoice, taxSiteAt, transfer, VAT } from "../support/invoices";
import { linkTokenOf } from "../support/invoicing";
import { sell } from "../support/payments";
import { makeLead } from "../support/quotes";
import { book } from "../support/sessions";
import { work } from "../support/work";

/** The status and address show that axe sees the page that is meant. */
async function check(page: Page, paths: string[], status = 200): Promise<void> {
  for (const path of paths) {
    expect((await page.goto(path))!.status(), path).toBe(status);
    await expect(page).toHaveURL(path);
    await expectAccessible(page);
  }
}

test("the pages that mailed links open are accessible @js @release", async ({
  page,
  site,
  signIn,
}) => {
  const client = await makeClient();
  const actor = asPerson(client);
  const linkTo = async (email: string) => linkIn(await site.mailTo(email, /./));
  const person = { firstName: "New", lastName: "Person" };
  const [invited, moved, signedUp] = ["a@example.com", "b@example.com", "c@example.com"];
  const { clientId } = client;
  await inviteColleague({ actor, clientId, ...person, email: invited, role: "member" });
  await requestAddressChange(actor, { newEmail: moved, password: PASSWORD });
  await new HttpClient(site).post("/signup", { ...person, email: signedUp, password: PASSWORD });
  const [open, paid] = [await invoice(client, [fee(50_000)]), await invoice(client, [fee(100)])];
  await transfer(paid);

  await check(page, [
    await linkTo(invited),
    await linkTo(moved),
    await linkTo(signedUp),
    await issuePasswordLink({ actor: SYSTEM, userId: (await makeClient()).id }),
    "/set-password?token=spent",
    `/invoice?token=${await linkTokenOf(open)}`,
    `/invoice?token=${await linkTokenOf(paid)}`,
  ]);
  await signIn({ email: signedUp });
  await check(page, ["/resend-verification"]);
});

test("the second step of a sign-in and the portal-only site are accessible @js @release", async ({
  page,
}) => {
  const client = await makeClient();
  await turnOnTwoFactor(client);
  await configure("website", { mode: "sign-in" });
  await check(page, ["/privacy", "/login"]);
  await page.getByLabel("Email").fill(client.email);
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Sign In" }).click();
  await expect(page.getByLabel("Code")).toBeVisible();
  await expectAccessible(page);
});

test("errors and refusals are accessible in every frame @js @release", async ({ page, signIn }) => {
  await check(page, ["/consultant"], 401);
  await check(page, ["/invoice?token=made-up"], 404);
  await signIn(await makeAdmin());
  await check(page, ["/admin/payments/made-up", "/consultant/billing/made-up"], 404);
  await signIn(await makeClient());
  await check(page, ["/admin"], 403);

  await check(page, ["/consultant/team/new"]);
  await page.getByLabel("First Name").fill("Unsent");
  await page.context().clearCookies();
  await page.getByLabel("First Name").evaluate((input: HTMLInputElement) => input.form!.submit());
  await expect(page.getByRole("button", { name: "Send Again" })).toBeVisible();
  await hydrated(page);
  await expectAccessible(page);
});

test("the pages of clients, users and staff are accessible @js @release", async ({
  page,
  signIn,
}) => {
  const [{ client }, other] = [await sell("hours-2"), await makeClient()];
  const consultant = await makeAdmin({ staffRole: "consultant" });
  const path = `/admin/clients/${client.clientId}`;
  await signIn(await makeAdmin());
  await check(page, [
    "/admin/clients",
    path,
    `${path}?tab=statement`,
    `${path}?tab=billing`,
    `${path}/ticket`,
    `${path}/merge`,
    `${path}/merge?into=${other.clientId}`,
    "/admin/search?q=test",
    `/admin/users/${other.id}/make-admin`,
    `/admin/users/${other.id}/delete`,
    `/admin/users/${consultant.id}/hand-over`,
    "/admin/staff/new",
    `/admin/leads/${await makeLead()}/delete`,
  ]);
});

test("the dialogs of money, the reports and their settings are accessible @js @release", async ({
  page,
  site,
  signIn,
}) => {
  const rateId = await taxSiteAt(VAT);
  const { client, order, paymentId } = await sell("hours-2", site.stripe);
  const [unpaid, partPaid] = [await invoice(client, [fee(100)]), await invoice(client, [fee(900)])];
  const transferId = await transfer(partPaid, 100);
  const retainerId = await makeRetainer(client);
  await signIn(await makeAdmin());
  await check(page, [
    `/admin/payments/${order.id}/refund/${paymentId}`,
    `/admin/payments/${unpaid}/cancel`,
    ...["mark-paid", "credit", "write-off", `undo/${transferId}`].map(
      (dialog) => `/admin/payments/${partPaid}/${dialog}`,
    ),
    "/admin/payments/test-keys",
    `/admin/retainers/${retainerId}/end`,
    ...[...REPORTS.keys()].map((name) => `/admin/reports/${name}`),
    ...["books", "formats", "invoices", `tax/${rateId}`].map((name) => `/admin/settings/${name}`),
  ]);
});

test("the dialogs of hours and time, and an import of history, are accessible @js @release", async ({
  page,
  signIn,
}) => {
  const staff = await makeAdmin();
  const { client, lot } = await sell("hours-2");
  const hours = `/admin/sessions/hours/${(await lot()).id}`;
  const sessionId = await book(client, 30, fromNow(3 * DAY_MS));
  const { id: entryId } = await work(staff, await makeClient());
  await startDeskTimer({ actor: asStaff(staff), entryId });
  await signIn(staff);
  await check(page, [
    "/admin/sessions/new",
    `/admin/sessions/${sessionId}/delete`,
    `${hours}/expiry`,
    `${hours}/delete`,
    "/admin/time/new",
    "/admin/time/row",
    `/admin/time/${entryId}/delete`,
    `/admin/time/timer/${(await db.deskTimer.findFirstOrThrow()).id}`,
    "/admin/time/projects/new",
    "/admin/time/unbilled",
  ]);

  const report = "Date,Client,Hours\n03/04/2024,Unknown Ltd,1.5\n";
  const file = { name: "time.csv", mimeType: "text/csv", buffer: Buffer.from(report) };
  const multipart = { intent: "history", file };
  const draft = await page.request.post("/admin/data", { multipart });
  expect(draft.url()).toContain("/admin/data/history/");
  await check(page, [draft.url()]);
});
