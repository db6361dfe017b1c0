import { expect, test } from "vitest";
import { asPerson, asStaff, SYSTEM, VISITOR } from "~/domain/access/principal";
import { setAddress } from "~/domain/accounts/change-address.server";
import { personFor, readClientLabel } from "~/domain/accounts/clients.server";
import { invitationOffer } from "~/domain/accounts/invitation-offer.server";
import {
  invitationLinkToPassOn,
  inviteColleague,
  inviteStaff,
  pendingInvitations,
  resendInvitation,
} from "~/domain/accounts/invitations.server";
import { setStaffRole } from "~/domain/accounts/staff-roles.server";
import { readTeam } from "~/domain/accounts/team-view.server";
import { addInvoiceRecipient } from "~/domain/accounts/team.server";
import { promoteToAdmin, setDisabled } from "~/domain/accounts/user-access.server";
import { clientChoices } from "~/domain/clients/choices.server";
import { previewMerge } from "~/domain/clients/merge-plan.server";
import { setClientRole } from "~/domain/clients/set-role.server";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { removePerson } from "~/domain/privacy/remove-person.server";
import { bookSession } from "~/domain/scheduling/book.server";
import { startTimer, stopTimer } from "~/domain/sessions/timer-steps.server";
import { setClock } from "~/platform/clock";
import { db, type User } from "~/platform/db/client.server";
import {
  buy,
  makeAdmin,
  makeClient,
  makeColleague,
  orderByInvoice,
} from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { mergeInto } from "../support/merging";
import { mailsAbout } from "../support/scheduling";
import { elapse } from "../support/sessions";

const invitee = { email: "invitee@example.com", firstName: "Test", lastName: "Invitee" };
const STARTS_AT = new Date("2027-03-15T14:00:00Z");

const on = ({ id }: User) => ({ actor: SYSTEM, userId: id });
const hasPassword = async ({ id }: User) =>
  (await db.password.count({ where: { userId: id } })) > 0;
const waitingFor = (recipient: string) => db.mail.count({ where: { recipient, status: "queued" } });

async function company() {
  await freshDatabase();
  setClock(new Date("2027-03-10T12:00:00Z"));
  const owner = await makeAdmin();
  const first = await makeClient();
  const second = await makeColleague(first, "manager");
  return { owner, first, second, clientId: first.clientId };
}

async function book(person: User) {
  await buy(person, "hours-1");
  const purse = { clientId: person.clientId, service: "web-development", isTest: false };
  return bookSession({ actor: asPerson(person), ...purse, minutes: 30, startsAt: STARTS_AT });
}

test("whoever holds an unconfirmed client is put out before others join it", async () => {
  const { owner, clientId } = await company();
  const survivor = await makeClient({ emailVerifiedAt: null });
  expect(await previewMerge({ actor: SYSTEM, clientId, intoId: survivor.clientId })).toMatchObject({
    unverifiedThere: [survivor.email],
  });
  await mergeInto(clientId, survivor.clientId);
  expect(await hasPassword(survivor)).toBe(false);

  const host = await makeClient({ emailVerifiedAt: null });
  expect(
    await inviteColleague({
      actor: asStaff(owner),
      clientId: host.clientId,
      ...invitee,
      role: "member",
    }),
  ).toBe(host.email);
  expect(await hasPassword(host)).toBe(false);
});

test.each([
  ["removed", (user: User) => removePerson(on(user))],
  ["deleted", (user: User) => deleteUser(on(user))],
  ["disabled", (user: User) => setDisabled(on(user), true)],
  ["demoted", (user: User) => setClientRole({ ...on(user), role: "member" })],
])("an invitation goes when the manager who last sent it is %s", async (_, change) => {
  const { first, second, clientId } = await company();
  const offer = { actor: asPerson(first), clientId, ...invitee, role: "manager" } as const;
  await inviteColleague(offer);
  await resendInvitation({
    actor: asPerson(second),
    id: (await db.invitation.findFirstOrThrow()).id,
  });
  await inviteColleague({ ...offer, email: "kept@example.com" });
  await change(second);
  expect(await pendingInvitations(SYSTEM, clientId)).toMatchObject([{ email: "kept@example.com" }]);
  expect(await waitingFor(invitee.email)).toBe(0);
});

test("a link dies with the role of the owner who got it, even one got as they lost it", async () => {
  await company();
  const leaver = await makeAdmin();
  async function getLink() {
    await inviteStaff({ actor: SYSTEM, ...invitee, role: "owner" });
    const { id } = await db.invitation.findFirstOrThrow();
    const { link } = await invitationLinkToPassOn({ actor: asStaff(leaver), id });
    return new URL(link).searchParams.get("token")!;
  }
  const token = await getLink();
  expect(await invitationOffer(VISITOR, token)).not.toBeNull();
  await setStaffRole(on(leaver), "consultant");
  expect(await pendingInvitations(SYSTEM, null)).toEqual([]);
  expect(await invitationOffer(VISITOR, await getLink())).toBeNull();
});

test("an unused invitation does not bring back somebody removed from the staff", async () => {
  const { first } = await company();
  await inviteStaff({ actor: SYSTEM, ...invitee, email: first.email, role: "owner" });
  await promoteToAdmin(on(first));
  await setStaffRole(on(first), null);
  expect(await db.invitation.count()).toBe(0);
  expect(await db.auditEvent.count({ where: { action: "user.admin_removed" } })).toBe(1);
});

test("a disabled manager is no longer the contact, and only an owner removes them", async () => {
  const { owner, first, second, clientId } = await company();
  await setDisabled(on(first), true);
  expect(await readClientLabel(db, clientId)).toMatchObject({ email: second.email });
  expect(await personFor(db, { clientId, personId: first.id })).toMatchObject({ id: second.id });

  const { people } = await readTeam(asPerson(second), clientId, 1);
  expect(people.rows.filter(({ isRemovable }) => isRemovable)).toEqual([]);
  await expect(removePerson({ ...on(first), actor: asPerson(second) })).rejects.toThrow("disabled");
  await removePerson({ ...on(first), actor: asStaff(owner) });
});

test("a merge leaves a manager who can sign in, and no mail for what it drops", async () => {
  const { first, clientId } = await company();
  const team = { actor: asPerson(first), clientId };
  await inviteColleague({ ...team, ...invitee, role: "member" });
  await addInvoiceRecipient({ ...team, email: invitee.email });
  await orderByInvoice(first, "hours-1");
  const survivor = await makeClient({ isDisabled: true });
  await expect(mergeInto(clientId, survivor.clientId)).rejects.toThrow(
    "no manager who can sign in",
  );
  expect(await waitingFor(invitee.email)).toBe(2);
  await mergeInto(clientId, survivor.clientId, "manager");
  expect(await waitingFor(invitee.email)).toBe(0);
});

test("removal takes an address out of the log, and leaves another team's invitation", async () => {
  const { first, clientId } = await company();
  await inviteColleague({ actor: asPerson(first), clientId, ...invitee, role: "manager" });
  const leaver = await makeColleague(first, "manager", { email: invitee.email });
  await addInvoiceRecipient({ actor: asPerson(leaver), clientId, email: leaver.email });
  const other = await makeClient();
  await inviteColleague({
    actor: asPerson(other),
    clientId: other.clientId,
    ...invitee,
    role: "member",
  });

  await removePerson({ actor: asPerson(first), userId: leaver.id });
  const log = JSON.stringify(await db.auditEvent.findMany({ where: { clientId } }));
  expect(log).not.toContain(leaver.email);
  expect(log).toContain("Test Colleague (removed)");
  expect(await db.invitation.findMany()).toMatchObject([{ clientId: other.clientId }]);
});

test("an owner cannot change another owner's address", async () => {
  const { owner } = await company();
  await expect(
    setAddress({ actor: asStaff(await makeAdmin()), userId: owner.id }, invitee.email),
  ).rejects.toThrow("another owner");
});

test("past work keeps its member of staff when they are deleted", async () => {
  const { owner, first } = await company();
  const sessionId = await book(first);
  setClock(STARTS_AT);
  await startTimer({ actor: asStaff(owner), sessionId });
  elapse(10, 0);
  await stopTimer({ actor: asStaff(owner), sessionId });
  await makeAdmin();
  await deleteUser(on(owner));
  expect(await db.consultingSession.findFirst({ include: { staff: true } })).toMatchObject({
    staff: { id: owner.id, firstName: "Deleted" },
  });
});

test.each(["removal", "role", "merge"])(
  "a booking's invitation passes to the manager, by %s",
  async (way) => {
    const { first, second } = await company();
    const leaver = way === "merge" ? await makeClient() : second;
    await book(leaver);
    if (way === "removal") await removePerson(on(leaver));
    else if (way === "role") await setClientRole({ ...on(leaver), role: "billing" });
    else await mergeInto(leaver.clientId, first.clientId, "billing");

    expect(await db.consultingSession.findMany()).toMatchObject([{ personId: first.id }]);
    expect(await mailsAbout("your session:")).toMatchObject([
      {
        to: leaver.email,
        invitation: { method: "CANCEL", content: expect.stringContaining("SEQUENCE:1") },
      },
      {
        to: first.email,
        invitation: { method: "REQUEST", content: expect.stringContaining("SEQUENCE:2") },
      },
    ]);
  },
);

test("the picker offers for a session only those who can attend", async () => {
  const { first, second, clientId } = await company();
  await makeColleague(first, "billing");
  await setDisabled(on(second), true);
  const { options } = await clientChoices(SYSTEM, {
    search: "",
    clientId,
    withPeople: "attendees",
  });
  expect(options.map(({ value }) => value)).toEqual([clientId, first.email]);
});
