import { beforeEach, expect, test } from "vitest";
import { asPerson, SYSTEM } from "~/domain/access/principal";
import { inviteColleague } from "~/domain/accounts/invitations.server";
import { handOverPath } from "~/domain/hand-over/hand-over";
import { refundPayment } from "~/domain/refunds/refund.server";
import { bookSession } from "~/domain/scheduling/book.server";
import { DAY_MS, fromNow } from "~/platform/clock";
import { db, type User } from "~/platform/db/client.server";
import {
  buy,
  makeAdmin,
  makeClient,
  makeColleague,
  orderByInvoice,
  PASSWORD,
} from "../../sandbox/samples/factories";
import { HttpClient, textOf } from "../../sandbox/site/http";
import type { Site } from "../../sandbox/site/site";
import { linkIn } from "../../sandbox/stand-ins/smtp";
import { freshSite } from "../support/domain";
import { submitForm } from "../support/page-forms";
import { pdfText } from "../support/pdf";
import { makeTicket } from "../support/tickets";

let site: Site;

beforeEach(async () => {
  site = await freshSite();
});

const names = { firstName: "New", lastName: "Person" };
const linkTo = async (email: string, subject: string) => linkIn(await site.mailTo(email, subject));
const userWith = (email: string) => db.user.findUniqueOrThrow({ where: { email } });

/** Posts a form that must succeed, and reads the page that it leads to. */
async function submit(browser: HttpClient, path: string, fields: Record<string, string> = {}) {
  const response = await browser.post(path, fields);
  expect(response.status, await textOf(response)).toBe(303);
  return browser.read(response.headers.get("Location")!);
}

test("a manager builds a team, and a removed colleague's next request is refused", async () => {
  const manager = await HttpClient.signedIn(site, await makeClient());
  const [TEAM, email] = ["/consultant/team", "colleague@example.com"];
  expect(await manager.read("/consultant")).not.toContain("Team");
  await submit(manager, TEAM, { intent: "rename", name: "Sample Ltd" });
  expect((await manager.post(`${TEAM}/new`, { ...names, email, role: "owner" })).status).toBe(400);
  await submit(manager, `${TEAM}/new`, { ...names, email, role: "member" });
  expect(await manager.read("/consultant")).toContain("Team");
  const link = await linkTo(email, "Invitation");

  const colleague = await HttpClient.signedIn(site, await makeClient());
  expect(await colleague.read(link)).toContain("but you are signed in as");
  expect((await colleague.post(link, { password: PASSWORD })).status).toBe(403);
  expect(await submit(colleague, link, { intent: "sign-out" })).toContain("Join Sample Ltd");
  expect(await submit(colleague, link, { password: PASSWORD })).toContain("Welcome, New.");
  expect(await colleague.read(link)).toContain("already been used");

  const userId = (await userWith(email)).id;
  await submit(manager, TEAM, { intent: "role", userId, role: "billing" });
  expect((await colleague.fetch("/consultant/billing")).status).toBe(200);
  const extra = { email: "payables@example.com" };
  expect(await submit(manager, TEAM, { intent: "add-recipient", ...extra })).toContain(
    `Remove ${extra.email}`,
  );
  expect(await submit(manager, TEAM, { intent: "remove-recipient", ...extra })).not.toContain(
    `Remove ${extra.email}`,
  );
  expect(await manager.read(`${TEAM}?remove=${userId}`)).toContain("cannot be undone");
  expect(await submit(manager, `${TEAM}?remove=${userId}`, { userId })).not.toContain(email);
  expect((await colleague.fetch("/consultant")).status).toBe(401);
});

test("an owner invites staff and a client's people, changes roles and addresses", async () => {
  const owner = await HttpClient.signedIn(site, await makeAdmin());
  const email = "consultant@example.com";
  await submit(owner, "/admin/staff/new", { ...names, email, role: "consultant" });
  const accepted = await new HttpClient(site).post(await linkTo(email, "Invitation"), {
    password: PASSWORD,
  });
  expect(accepted.headers.get("Location")).toBe("/admin");
  const userId = (await userWith(email)).id;
  await submit(owner, "/admin/staff", { intent: "role", userId, role: "bookkeeper" });
  expect(await owner.read(`/admin/users/${userId}`)).toContain("Bookkeeper");
  expect(
    await submit(owner, handOverPath(userId, { then: "remove-admin", back: "/admin/staff" }), {}),
  ).not.toContain(email);

  await submit(owner, "/admin/users/new", { ...names, email: "mistyped@example.com" });
  const added = await userWith("mistyped@example.com");
  await submit(owner, `/admin/users/${added.id}`, {
    intent: "address",
    newEmail: "added@example.com",
  });
  expect(await owner.read(await linkTo("added@example.com", "Set your password"))).toContain(
    "Choose a Password",
  );

  const people = `/admin/clients/${added.clientId}/people`;
  await submit(owner, people, {
    intent: "invite",
    ...names,
    email: "second@example.com",
    role: "billing",
  });
  const { id } = await db.invitation.findFirstOrThrow({ where: { clientId: added.clientId } });
  expect(await submit(owner, people, { intent: "resend", id })).toContain("second@example.com");
  expect(await (await owner.post(people, { intent: "link", id })).text()).toContain(
    "/invitation?token=",
  );
  expect(await submit(owner, people, { intent: "withdraw", id })).not.toContain(
    "second@example.com",
  );
});

test("a person changes their own address", async () => {
  const user = await makeClient();
  const browser = await HttpClient.signedIn(site, user);
  const newEmail = "moved@example.com";
  await submit(browser, "/consultant/settings", {
    intent: "address",
    newEmail,
    password: PASSWORD,
  });
  const link = await linkTo(newEmail, "Confirm your new");
  expect(await browser.read(link)).toContain(`will use ${newEmail}`);
  expect(await db.user.count({ where: { email: newEmail } })).toBe(0);
  await submitForm(browser, link);
  expect((await userWith(newEmail)).id).toBe(user.id);
});

/** A company whose every record carries a marker, and the addresses of those records. */
async function markedCompany() {
  const manager = await makeClient({
    lastName: "ZzName",
    billingAddress: "ZzBilling Road",
    billingTaxId: "ZzBilling-1",
  });
  const [member, billing] = [
    await makeColleague(manager, "member"),
    await makeColleague(manager, "billing"),
  ];
  const { clientId } = manager;
  const paid = await buy(manager, "hours-2");
  const unpaidId = await orderByInvoice(manager, "hours-1");
  const payment = await db.payment.findFirstOrThrow({ where: { orderId: paid.id } });
  await refundPayment({ actor: SYSTEM, paymentId: payment.id, amountCents: 1234 });
  await buy(manager, "minutes-30");
  const purse = { clientId, service: "web-development", isTest: false };
  const sessionId = await bookSession({
    actor: SYSTEM,
    ...purse,
    minutes: 30,
    startsAt: fromNow(5 * DAY_MS),
  });
  await inviteColleague({
    actor: asPerson(manager),
    clientId,
    ...names,
    email: "zzteam@example.com",
    role: "member",
  });

  const ticketIds = [];
  for (const person of [manager, member, billing]) {
    ticketIds.push(await makeTicket(person, { subject: `ZzTicket-${person.clientRole}` }));
  }
  const documents = await db.billingDocument.findMany({ where: { orderId: paid.id } });
  const paths = [
    ...[
      "",
      "/sessions",
      "/book",
      "/hours",
      "/hours/purchases",
      "/hours/statement.csv",
      "/hours/statement.pdf",
      "/analytics",
      "/quick-order",
      "/billing",
      "/support",
      "/settings",
      "/settings/data",
      "/team",
    ],
    `/team?remove=${member.id}`,
    `/book?session=${sessionId}`,
    `/book/cancel?session=${sessionId}`,
    ...[paid.id, unpaidId].map((id) => `/billing/${id}`),
    ...documents.map(({ id }) => `/billing/documents/${id}`),
    ...ticketIds.map((id) => `/support/${id}`),
  ].map((path) => `/consultant${path}`);
  return { manager, member, billing, sessionId, paths };
}

/** All that a person is sent at these addresses, loader data included, and where their links lead. */
async function walk(person: User, paths: string[]) {
  const browser = await HttpClient.signedIn(site, person);
  const opened = new Set<string>();
  let seen = "";
  for (const path of paths) {
    const response = await browser.fetch(path);
    const isPdf = response.headers.get("Content-Type") === "application/pdf";
    const body = isPdf
      ? await pdfText(new Uint8Array(await response.arrayBuffer()))
      : await response.text();
    // A refusal may repeat the address that was asked for.
    seen += response.ok ? body : body.replaceAll(path.slice(-36), "");
    if (response.ok) opened.add(path);
  }
  const links = Array.from(seen.matchAll(/href="(\/consultant[^"#]*)/g), ([, href]) =>
    href!.replaceAll("&amp;", "&"),
  );
  const refused = [];
  for (const link of new Set(links.filter((href) => !opened.has(href)))) {
    const response = await browser.fetch(link);
    await response.body?.cancel();
    if (response.status >= 400) refused.push(link);
  }
  return { seen, refused };
}

test("no page or download of one client or role leaks to another, and no link is refused", async () => {
  const { manager, member, billing, sessionId, paths } = await markedCompany();
  const markers = {
    name: /ZzName/,
    billingDetails: /ZzBilling/,
    money: /\$\d+\.\d\d|Cents\\?":\s*[1-9]|INV-\d/,
    refund: /12\.34/,
    team: /zzteam@/,
    session: new RegExp(sessionId),
    managersTicket: /ZzTicket-manager/,
    membersTicket: /ZzTicket-member/,
    billingsTicket: /ZzTicket-billing/,
  };
  async function markersSeenBy(person: User) {
    const { seen, refused } = await walk(person, paths);
    expect.soft(refused, person.clientRole).toEqual([]);
    return Object.entries(markers).flatMap(([name, marker]) => (marker.test(seen) ? name : []));
  }

  expect.soft(await markersSeenBy(manager)).toEqual(Object.keys(markers));
  expect.soft(await markersSeenBy(member)).toEqual(["name", "session", "membersTicket"]);
  expect
    .soft(await markersSeenBy(billing))
    .toEqual(["name", "billingDetails", "money", "refund", "billingsTicket"]);
  // A stranger sees only the list prices of their own quick order.
  expect.soft(await markersSeenBy(await makeClient())).toEqual(["money"]);

  const asMember = await HttpClient.signedIn(site, member);
  expect(await asMember.read("/consultant")).toMatch(/Open Tickets 1\b/);
  expect(await asMember.read("/consult?service=web-development&type=hours")).toContain(
    "Ask your manager",
  );
});
