import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { asPerson, asStaff, SYSTEM } from "~/domain/access/principal";
import { personFor, readClientLabel } from "~/domain/accounts/clients.server";
import { findViewer, startSignIn } from "~/domain/accounts/sign-ins.server";
import { setStaffRole } from "~/domain/accounts/staff-roles.server";
import { addInvoiceRecipient, renameClient } from "~/domain/accounts/team.server";
import { setDisabled } from "~/domain/accounts/user-access.server";
import { setClientRole } from "~/domain/clients/set-role.server";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { deletionEffects } from "~/domain/privacy/deletion-effects.server";
import { removePerson } from "~/domain/privacy/remove-person.server";
import { bookSession, scheduleSession } from "~/domain/scheduling/book.server";
import { startTimer, stopTimer } from "~/domain/sessions/timer-steps.server";
import { statementCsv } from "~/domain/statements/csv.server";
import { statementPdf } from "~/domain/statements/pdf.server";
import { parsePeriod } from "~/domain/statements/period.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { deliverDueMail } from "~/domain/system/mail.server";
import { listClientTickets } from "~/domain/tickets/lists.server";
import { clientThread } from "~/domain/tickets/thread.server";
import { unreadRepliesOf } from "~/domain/tickets/unread.server";
import { replyAsClient, replyAsStaff } from "~/domain/tickets/write.server";
import { DAY_MS, fromNow, setClock } from "~/platform/clock";
import { db, type User } from "~/platform/db/client.server";
import {
  buy,
  configure,
  makeAdmin,
  makeClient,
  makeColleague,
  orderByInvoice,
} from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { freshOutbox } from "../support/outbox";
import { pdfText } from "../support/pdf";
import { availableTo, mailsAbout } from "../support/scheduling";
import { elapse } from "../support/sessions";
import { makeTicket } from "../support/tickets";

async function company() {
  setClock(new Date("2027-03-10T12:00:00Z"));
  const owner = await makeAdmin();
  const manager = await makeClient({ lastName: "Manager", email: "manager@example.com" });
  const member = await makeColleague(manager, "member", {
    lastName: "Member",
    email: "member@example.com",
  });
  return { owner, manager, member };
}

function book(person: User, minutes: number, at: string) {
  const purse = { clientId: person.clientId, service: "web-development", isTest: false };
  return bookSession({ actor: asPerson(person), ...purse, minutes, startsAt: new Date(at) });
}

async function work(owner: User, person: User, minutes: number) {
  const sessionId = await book(person, minutes, "2027-03-15T14:00:00Z");
  setClock(new Date("2027-03-15T14:00:00Z"));
  await startTimer({ actor: asStaff(owner), sessionId });
  elapse(minutes - 1, 30);
  await stopTimer({ actor: asStaff(owner), sessionId });
}

const statementFor = (person: User) => ({
  actor: asPerson(person),
  clientId: person.clientId,
  period: parsePeriod({ from: "", to: "" }, "UTC"),
});
const recipientsOf = async (subject: string) =>
  (await mailsAbout(subject)).map(({ to }) => to).sort();

test("case 16: two colleagues each book 45 minutes at once from a shared hour", async () => {
  await freshDatabase();
  const { manager, member } = await company();
  await buy(manager, "hours-1");
  const outcomes = await Promise.allSettled([
    book(manager, 45, "2027-03-15T14:00:00Z"),
    book(member, 45, "2027-03-16T14:00:00Z"),
  ]);
  expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect(await db.consultingSession.count()).toBe(1);
  expect(await availableTo(manager)).toBe(15);
});

test("case 17: a person who used hours and opened tickets is removed", async () => {
  await freshDatabase();
  const { owner, manager, member } = await company();
  await buy(manager, "hours-2");
  await work(owner, member, 30);
  const upcoming = await book(member, 30, "2027-03-18T14:00:00Z");
  const ticketId = await makeTicket(member);
  const { token } = await startSignIn(member.id, { userAgent: "", address: "" });
  const statement = await text(statementCsv(statementFor(manager)));
  expect(statement).toMatch(/,For\r?\n.*-30,90,2027-03-15,Test Admin,Test Member/s);

  await removePerson({ actor: asPerson(manager), userId: member.id });
  expect(await findViewer(token)).toBeNull();
  expect(await availableTo(manager)).toBe(60);
  expect(await text(statementCsv(statementFor(manager)))).toBe(statement);
  expect(await pdfText(statementPdf(statementFor(manager)))).toContain("For Test Member");
  expect((await clientThread(asPerson(manager), ticketId)).opening.author).toBe("Test Member");
  expect(await db.consultingSession.findUnique({ where: { id: upcoming } })).toMatchObject({
    status: "scheduled",
    personId: manager.id,
  });
  expect((await makeClient({ email: member.email })).clientId).not.toBe(manager.clientId);

  await replyAsStaff({ actor: asStaff(owner), ticketId, message: "Mended." });
  expect(await recipientsOf("Re: [Ticket")).toEqual([manager.email]);
  expect((await unreadRepliesOf(asPerson(manager))).ticketCount).toBe(1);
  expect(await checkIntegrity()).toEqual([]);
});

test("a team keeps a manager, and is never known by one who has left", async () => {
  await freshDatabase();
  const { manager, member } = await company();
  const last = { actor: SYSTEM, userId: manager.id };
  for (const change of [
    () => removePerson(last),
    () => deleteUser(last),
    () => setDisabled(last, true),
    () => setClientRole({ ...last, role: "billing" }),
  ]) {
    await expect(change()).rejects.toThrow("last manager");
  }
  await expect(
    removePerson({ actor: asPerson(await makeClient()), userId: member.id }),
  ).rejects.toThrow("not found");
  await expect(
    setClientRole({ actor: asPerson(member), userId: member.id, role: "manager" }),
  ).rejects.toThrow("role does not allow");

  await setClientRole({ actor: asPerson(manager), userId: member.id, role: "manager" });
  await expect(removePerson({ ...last, actor: asPerson(manager) })).rejects.toThrow("yourself");
  await removePerson(last);
  expect((await personFor(db, { clientId: manager.clientId, personId: manager.id })).id).toBe(
    member.id,
  );
  expect(await readClientLabel(db, manager.clientId)).toMatchObject({ email: member.email });
});

test("a manager can take one of the staff off the team, but cannot close their account", async () => {
  await freshDatabase();
  const { manager } = await company();
  const staff = await makeColleague(manager, "member", { staffRole: "consultant" });
  await makeTicket(staff);
  await removePerson({ actor: asPerson(manager), userId: staff.id });
  const after = await db.user.findUniqueOrThrow({
    where: { email: staff.email, staffRole: "consultant" },
  });
  expect(after.clientId).not.toBe(manager.clientId);

  await deleteUser({ actor: SYSTEM, userId: staff.id });
  expect((await listClientTickets(asPerson(manager), 1)).total).toBe(1);
  expect(await checkIntegrity()).toEqual([]);
});

test.each([true, false])(
  "deleting the last person closes the client (history: %s)",
  async (hasHistory) => {
    await freshDatabase();
    const { manager, member } = await company();
    const billing = await makeColleague(manager, "billing", { email: "billing@example.com" });
    const team = { actor: asPerson(manager), clientId: manager.clientId };
    await renameClient({ ...team, name: "Sample Ltd" });
    await addInvoiceRecipient({ ...team, email: "payables@example.com" });
    if (hasHistory) await buy(manager, "hours-1");
    await makeTicket(billing);
    await removePerson({ ...team, userId: member.id });

    expect(await deletionEffects(SYSTEM, billing.id)).toMatchObject({ team: "Sample Ltd" });
    await deleteUser({ actor: SYSTEM, userId: billing.id });
    expect(await db.ticket.count()).toBe(1);
    expect(await deletionEffects(SYSTEM, manager.id)).toMatchObject({
      isAnonymised: hasHistory,
      ticketCount: 1,
    });

    await deleteUser({ actor: SYSTEM, userId: manager.id });
    const left = [
      await db.user.findMany(),
      await db.client.findMany(),
      await db.auditEvent.findMany(),
      await db.invoiceRecipient.findMany(),
    ];
    expect(JSON.stringify(left)).not.toMatch(
      /Test Member|"Member"|Sample Ltd|(manager|member|billing|payables)@/,
    );
    expect(await db.mail.count({ where: { status: "queued" } })).toBe(0);
    expect(await checkIntegrity()).toEqual([]);
  },
);

test("invoices go to payers and extra addresses, and a low balance to managers", async () => {
  const mailbox = await freshOutbox();
  const { owner, manager, member } = await company();
  const billing = await makeColleague(manager, "billing", { email: "billing@example.com" });
  const disabled = await makeColleague(manager, "manager", { isDisabled: true });
  const extra = "payables@example.com";
  for (const email of [extra, billing.email, disabled.email]) {
    await addInvoiceRecipient({ actor: asPerson(manager), clientId: manager.clientId, email });
  }
  await orderByInvoice(billing, "hours-2");
  await deliverDueMail();
  expect(await recipientsOf("Invoice")).toEqual([billing.email, manager.email, extra]);
  const copy = mailbox.received.find(({ recipients }) => recipients.includes(extra))!;
  expect(copy.text).not.toContain("/consultant");
  expect(await pdfText(copy.attachments[0]!.content)).toContain("INV-00001");

  await configure("sessions", { lowBalanceMinutes: 45 });
  await buy(manager, "hours-1");
  await work(owner, member, 30);
  expect(await recipientsOf("running low")).toEqual([manager.email]);
});

test("a session that a billing person buys is the client's, since they cannot attend", async () => {
  await freshDatabase();
  const { manager } = await company();
  const billing = await makeColleague(manager, "billing");
  const sessionOf = async (buyer: User) => {
    const { id: orderId } = await buy(buyer, "minutes-30");
    return db.consultingSession.findFirstOrThrow({ where: { orderId } });
  };
  expect(await sessionOf(manager)).toMatchObject({ personId: manager.id });

  const { id: sessionId } = await sessionOf(billing);
  await scheduleSession({ actor: SYSTEM, sessionId, startsAt: fromNow(DAY_MS) });
  const told = await recipientsOf("Session confirmed");
  expect(told).toContain(manager.email);
  expect(told).not.toContain(billing.email);
});

test("a manager's reply on a colleague's ticket is the manager's, and news to the colleague", async () => {
  await freshDatabase();
  const { owner, manager, member } = await company();
  await makeColleague(manager, "manager");
  const ticketId = await makeTicket(member);
  const unread = async (user: User) => (await unreadRepliesOf(asPerson(user))).ticketCount;

  await replyAsClient({ actor: asPerson(manager), ticketId, message: "This is urgent." });
  expect(await mailsAbout("Re: [Ticket")).toMatchObject([
    { heading: "Test Manager replied", replyTo: manager.email },
    { heading: "Test Manager replied", to: member.email },
  ]);
  await clientThread(asPerson(manager), ticketId);
  expect([await unread(manager), await unread(member)]).toEqual([0, 1]);
  expect((await listClientTickets(asPerson(manager), 1)).rows).toMatchObject([
    { colleague: "Test Member", hasUnreadReply: false },
  ]);
  await clientThread(asPerson(member), ticketId);
  expect(await unread(member)).toBe(0);

  await db.mail.deleteMany();
  await replyAsStaff({ actor: asStaff(owner), ticketId, message: "Mended." });
  expect(await recipientsOf("Re: [Ticket")).toEqual([manager.email, member.email]);
});

test("staff roles change, but not the last owner's or a fixed one's", async () => {
  await freshDatabase({ ADMIN_EMAILS: "fixed@example.com" });
  const owner = await makeAdmin();
  await expect(setStaffRole({ actor: SYSTEM, userId: owner.id }, "consultant")).rejects.toThrow(
    "last admin",
  );
  const fixed = await makeAdmin({ email: "fixed@example.com" });
  await expect(setStaffRole({ actor: asStaff(owner), userId: fixed.id }, null)).rejects.toThrow(
    "ADMIN_EMAILS",
  );

  const change = { actor: asStaff(fixed), userId: owner.id };
  await setStaffRole(change, null);
  await expect(setStaffRole(change, "owner")).rejects.toThrow("no longer on the staff");
});
