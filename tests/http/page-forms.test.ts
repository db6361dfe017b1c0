/** The forms that the other tests do not come upon, each sent as its page would send it. */
import { expect, test } from "vitest";
import { asStaff, SYSTEM } from "~/domain/access/principal";
import { inviteColleague, inviteStaff } from "~/domain/accounts/invitations.server";
import { raiseFlag } from "~/domain/audit/flags.server";
import { addDays } from "~/domain/basics/days";
import { createAfterwardsSession } from "~/domain/sessions/add.server";
import { startTimer } from "~/domain/sessions/timer-steps.server";
import { businessDate } from "~/domain/settings/books.server";
import { fromNow, MINUTE_MS, now } from "~/platform/clock";
import { db, type Prisma, transact } from "~/platform/db/client.server";
import {
  buy,
  checkout,
  makeAdmin,
  makeClient,
  makeColleague,
  order,
  PASSWORD,
} from "../../sandbox/samples/factories";
import { turnOnTwoFactor } from "../../sandbox/samples/two-factor";
import { HttpClient } from "../../sandbox/site/http";
import type { Site, SiteOptions } from "../../sandbox/site/site";
import { waitFor } from "../../sandbox/site/wait";
import { freshSite } from "../support/domain";
import { fee, invoice, standingOf, transfer } from "../support/invoices";
import { openForm, submitForm } from "../support/page-forms";
import { minutesOf, sell } from "../support/payments";
import { book } from "../support/sessions";
import { work } from "../support/work";

const NAMES = { firstName: "New", lastName: "Person" };
const WITHOUT_SERVICES = { env: { SMTP_URL: "", STRIPE_SECRET_KEY: "" } };

const placeOf = (response: Response) => response.headers.get("Location")!;

async function start(options?: SiteOptions) {
  const site = await freshSite(options);
  const [staff, client] = [await makeAdmin(), await makeClient()];
  return { site, staff, client, owner: await HttpClient.signedIn(site, staff) };
}

/** Pays an order that a restore has lost meanwhile. Returns the payment's id. */
async function payLostOrder(site: Site, orderId: string): Promise<string> {
  const checkoutSessionId = await checkout(orderId);
  await db.billingDocument.deleteMany({ where: { orderId } });
  await db.order.delete({ where: { id: orderId } });
  await site.stripe.pay(checkoutSessionId);
  return (await db.payment.findFirstOrThrow({ where: { checkoutSessionId } })).id;
}

function putInOutbox(recipient: string, more: Partial<Prisma.MailCreateInput> = {}) {
  const mail = { recipient, subject: "Hello", content: { heading: "Hello", paragraphs: [] } };
  return db.mail.create({ data: { ...mail, createdAt: now(), nextAttemptAt: now(), ...more } });
}

test("an owner looks after a client's team", async () => {
  const { owner, client } = await start();
  const page = `/admin/clients/${client.clientId}/people`;
  const { id: userId, email: address } = await makeColleague(client, "member");
  const email = "payable@example.com";

  await submitForm(owner, page, { intent: "rename", typed: { name: "Sample Ltd" } });
  await submitForm(owner, page, { intent: "role", having: { userId }, typed: { role: "billing" } });
  expect(
    await db.user.findUnique({ where: { id: userId }, include: { client: true } }),
  ).toMatchObject({ clientRole: "billing", client: { name: "Sample Ltd" } });
  await submitForm(owner, page, { intent: "add-recipient", typed: { email } });
  const removal = { intent: "remove-recipient", having: { email } };
  await submitForm(owner, page, removal);
  await expect(openForm(owner, page, removal)).rejects.toThrow("has no form");
  await submitForm(owner, `${page}?remove=${userId}`, { having: { userId } });
  expect(await db.user.count({ where: { clientId: client.clientId, email: address } })).toBe(0);
});

test("invitations to a team and to the staff are sent again and withdrawn", async () => {
  const { site, staff, owner, client } = await start();
  const invitee = { actor: asStaff(staff), ...NAMES };
  await inviteColleague({
    ...invitee,
    email: "a@example.com",
    clientId: client.id,
    role: "member",
  });
  await inviteStaff({ ...invitee, email: "b@example.com", role: "consultant" });

  for (const [who, page, email] of [
    [await HttpClient.signedIn(site, client), "/consultant/team", "a@example.com"],
    [owner, "/admin/staff", "b@example.com"],
  ] as const) {
    const first = await site.mailTo(email, "Invitation");
    await submitForm(who, page, { intent: "resend" });
    await waitFor("a second mail", async () => (await site.mailTo(email, "Invitation")) !== first);
    await submitForm(who, page, { intent: "withdraw" });
    expect(await db.invitation.count({ where: { email } })).toBe(0);
  }
});

test("an owner enables staff and makes an admin, and a client asks for a new link", async () => {
  const { site, owner } = await start();
  const { id } = await makeAdmin({ staffRole: "consultant", isDisabled: true });
  await submitForm(owner, "/admin/staff", { intent: "enable" });
  expect(await db.user.findUnique({ where: { id } })).toMatchObject({ isDisabled: false });

  const newcomer = await makeClient({ emailVerifiedAt: null });
  await submitForm(await HttpClient.signedIn(site, newcomer), "/resend-verification");
  await site.mailTo(newcomer.email, "confirm your email address");
  await submitForm(owner, `/admin/users/${newcomer.id}/make-admin`);
  expect(await db.user.findUnique({ where: { id: newcomer.id } })).toMatchObject({
    staffRole: "owner",
  });
});

test("a client saves billing details and manages two-factor, which an owner can reset", async () => {
  const { site, owner, client } = await start();
  const portal = await HttpClient.signedIn(site, client);
  const billing = { billingName: "Sample Ltd" };
  await submitForm(portal, "/consultant/settings", { intent: "billing", typed: billing });
  expect(await db.client.findUnique({ where: { id: client.clientId } })).toMatchObject(billing);

  const page = "/consultant/settings/two-factor";
  await submitForm(portal, page, { intent: "begin" });
  await submitForm(portal, page, { intent: "abandon" });
  expect(await db.twoFactor.count()).toBe(0);

  await submitForm(portal, page, { intent: "begin" });
  await db.twoFactor.updateMany({ data: { enabledAt: now() } });
  const typed = { password: PASSWORD };
  await submitForm(portal, page, { intent: "renew", typed });
  expect(await db.recoveryCode.count()).toBe(10);
  await submitForm(portal, page, { intent: "disable", typed });
  expect(await db.twoFactor.count()).toBe(0);

  await turnOnTwoFactor(client);
  await submitForm(owner, `/admin/users/${client.id}`, { intent: "reset-two-factor" });
  expect(await db.twoFactor.count()).toBe(0);
});

test("days off are added and removed", async () => {
  const { owner } = await start();
  const page = "/admin/calendar/availability";
  const typed = { firstDay: addDays(businessDate(), 30) };
  await submitForm(owner, page, { intent: "days-off", typed });
  await submitForm(owner, page, { intent: "remove" });
  await expect(openForm(owner, page, { intent: "remove" })).rejects.toThrow("has no form");
});

test("failed mail is discarded or sent again, and waiting mail is tried at once", async () => {
  const { site, staff, owner } = await start();
  const page = "/admin/mail";
  const failed = { status: "failed", lastError: "550 Refused" } as const;
  const unwanted = await putInOutbox("unwanted@example.com", failed);
  const one = await putInOutbox("one@example.com", failed);
  await putInOutbox("rest@example.com", failed);

  await submitForm(owner, page, { intent: "discard", having: { mailId: unwanted.id } });
  await submitForm(owner, page, { intent: "retry", having: { mailId: one.id } });
  await submitForm(owner, page, { intent: "retryFailed" });
  expect(await owner.read(page)).toContain("Sending 1 email");
  for (const name of ["one", "rest"]) await site.mailTo(`${name}@example.com`, "Hello");
  expect(await db.mail.findUnique({ where: { id: unwanted.id } })).toMatchObject({
    status: "dropped",
  });

  site.mailbox.refusals = { "MAIL FROM": "421 Not now" };
  await putInOutbox("first@example.com");
  await putInOutbox("later@example.com", { nextAttemptAt: fromNow(10 * MINUTE_MS) });
  await waitFor("the pause", async () => (await owner.read(page)).includes("Sending is paused"));
  const tryNow = await openForm(owner, page, { intent: "retryWaiting" });
  site.mailbox.refusals = {};
  await tryNow();
  await site.mailTo("later@example.com", "Hello");

  await submitForm(owner, page, { intent: "testMail" });
  await site.mailTo(staff.email, /test/i);
});

test("a flag is dealt with on each page that lists it", async () => {
  const { owner, client } = await start();
  for (const [path, topic] of [
    ["/admin/calendar", "calendar"],
    ["/admin/payments", "payment"],
    ["/admin/payments/unmatched", "payment"],
    [`/admin/payments/${await invoice(client, [fee(100)])}`, "payment"],
  ] as const) {
    await transact((tx) => raiseFlag(tx, { key: path, topic, path, message: "Look at this" }));
    const { id: flagId } = await db.flag.findUniqueOrThrow({ where: { key: path } });
    await submitForm(owner, path, { having: { flagId } });
    expect(await db.flag.count({ where: { id: flagId, resolvedAt: null } })).toBe(0);
  }
});

test("a payment is undone, and its order is cancelled", async () => {
  const { owner, client } = await start();
  const orderId = await invoice(client, [fee(50_000)]);
  const page = `/admin/payments/${orderId}`;
  await submitForm(owner, `${page}/undo/${await transfer(orderId, 10_000)}`);
  expect((await standingOf(orderId))[1]).toBe(50_000);
  await submitForm(owner, `${page}/cancel`);
  expect(await db.order.findUnique({ where: { id: orderId } })).toMatchObject({
    status: "cancelled",
  });
});

test("money without an order is matched, refunded or removed", async () => {
  const { site, owner, client } = await start();
  const page = "/admin/payments/unmatched";

  const forHours = await payLostOrder(site, await order(client, "hours-2"));
  await submitForm(owner, `${page}/match/${forHours}`);
  expect(await minutesOf(client)).toBe(120);

  const unwanted = await payLostOrder(site, await order(client, "hours-1"));
  await submitForm(owner, `${page}/refund/${unwanted}`);
  expect(await db.refund.findMany()).toMatchObject([{ paymentId: unwanted, amountCents: 15_000 }]);

  const forInvoice = await payLostOrder(site, await invoice(client, [fee(50_000)]));
  const issuedAgain = await invoice(client, [fee(50_000)]);
  const typed = { number: "INV-00002" };
  await submitForm(owner, `${page}/match/${forInvoice}`, { intent: "invoice", typed });
  expect(await standingOf(issuedAgain)).toEqual(["paid", 0]);

  const { id } = await db.payment.create({
    data: { method: "stripe", amountCents: 900, settlesOrder: false, receivedAt: now() },
  });
  await submitForm(owner, `${page}/remove/${id}`);
  expect(await db.payment.count({ where: { id } })).toBe(0);
});

test("a booking, its hours and an entry of work are deleted", async () => {
  const { staff, owner } = await start();
  const { client, lot } = await sell("hours-2");
  await submitForm(owner, `/admin/sessions/${await book(client, 30)}/delete`);
  expect(await lot()).toMatchObject({ reservedMinutes: 0 });
  await submitForm(owner, `/admin/time/${(await work(staff, client)).id}/delete`);
  expect(await lot()).toMatchObject({ usedMinutes: 0 });
  await submitForm(owner, `/admin/sessions/hours/${(await lot()).id}/delete`);
  expect(await minutesOf(client)).toBe(0);
});

test("a call is left unbilled, and everybody's unbilled work is drafted", async () => {
  const { owner, client } = await start();
  const terms = { service: "web-development", minutes: 60, priceCents: 15_000 };
  const sessionId = await createAfterwardsSession({ actor: SYSTEM, email: client.email, ...terms });
  await startTimer({ actor: SYSTEM, sessionId });
  await db.timer.updateMany({ data: { bankedMs: 10 * MINUTE_MS } });
  await submitForm(owner, "/admin/sessions", { intent: "leaveUnbilled" });
  expect(await db.uncoveredWork.findMany()).toMatchObject([{ fate: "unbilled" }]);
  expect(await db.order.count()).toBe(0);

  await submitForm(owner, "/admin/time/unbilled?settle=invoice", { intent: "invoice" });
  expect(await db.order.findMany()).toMatchObject([{ clientId: client.id, status: "draft" }]);
});

test("a corrected file replaces a faulty one, and its people are grouped by company", async () => {
  const { owner } = await start();
  const fileOf = (...emails: string[]) =>
    new File([["Email,Company", ...emails.map((email) => `${email},Acme`)].join("\n")], "a.csv");
  const upload = new FormData();
  upload.set("file", fileOf("a@example.com", "b@"));
  const faulty = placeOf(await owner.post("/admin/data", upload));

  const typed = { file: fileOf("a@example.com", "b@example.com") };
  const corrected = placeOf(await submitForm(owner, faulty, { intent: "upload", typed }));
  const grouped = placeOf(await submitForm(owner, corrected, { intent: "companies" }));
  expect(await owner.read(grouped)).toContain("New People 2 New companies: 1");
});

test("without mail or a test key, an owner gets a link to pass on and takes test payments out", async () => {
  const { site, staff, owner, client } = await start(WITHOUT_SERVICES);
  await inviteStaff({ actor: asStaff(staff), ...NAMES, email: "a@example.com", role: "owner" });
  const issued = await submitForm(owner, "/admin/staff", { intent: "link" });
  const [link] = /\/invitation\?token=[\w.-]+/.exec(await issued.text())!;
  expect(await new HttpClient(site).read(link)).toContain("a@example.com");

  await buy(client, "hours-2");
  await db.payment.updateMany({ data: { livemode: false } });
  await submitForm(owner, "/admin/payments/test-keys", { typed: { confirm: "on" } });
  expect(await db.payment.findMany()).toMatchObject([{ isTest: true }]);
});
