import { expect, test } from "vitest";
import { asPerson, asStaff, type Principal, SYSTEM, VISITOR } from "~/domain/access/principal";
import { acceptInvitation } from "~/domain/accounts/accept-invitation.server";
import { requestAddressChange } from "~/domain/accounts/change-address.server";
import { invitationOffer } from "~/domain/accounts/invitation-offer.server";
import {
  invitationLinkToPassOn,
  inviteColleague,
  inviteStaff,
  pendingInvitations,
  resendInvitation,
  withdrawInvitation,
} from "~/domain/accounts/invitations.server";
import { checkCredentials, findViewer, startSignIn } from "~/domain/accounts/sign-ins.server";
import { settleRestoredData } from "~/domain/backups/aftermath.server";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { deliverDueMail } from "~/domain/system/mail.server";
import { DAY_MS, fromNow, now, setClock } from "~/platform/clock";
import { db, transact, type User } from "~/platform/db/client.server";
import {
  buy,
  makeAdmin,
  makeClient,
  makeColleague,
  PASSWORD,
} from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { freshOutbox, tokenMailedTo } from "../support/outbox";

const email = "invitee@example.com";
const password = "a brand new phrase";
const invitee = { email, firstName: "Typed", lastName: "Words" };

function invite(manager: User, address = email, actor: Principal = asPerson(manager)) {
  return inviteColleague({
    actor,
    clientId: manager.clientId,
    ...invitee,
    email: address,
    role: "member",
  });
}

const accept = (token: string, typed = password, actor: Principal = VISITOR) =>
  acceptInvitation({ actor, token, password: typed });
const invited = () => db.user.findUniqueOrThrow({ where: { email } });

test("an invitation carries no typed words, is kept as a hash, works once, and leaves no address behind", async () => {
  const mailbox = await freshOutbox();
  const manager = await makeClient();
  await invite(manager);
  expect(await db.invitation.findMany()).toMatchObject([{ tokenHash: null }]);
  const token = await tokenMailedTo(mailbox, email);
  expect(mailbox.received[0]!.text).toContain(manager.email);
  expect(mailbox.received[0]!.text).not.toMatch(/Typed|Words/);
  expect(JSON.stringify([await db.invitation.findMany(), await db.mail.findMany()])).not.toContain(
    token,
  );

  await expect(accept(token, "x")).rejects.toThrow("at least 6");
  await expect(accept(token, password, asPerson(manager))).rejects.toThrow("Sign out");
  const outcomes = await Promise.allSettled([accept(token), accept(token)]);
  expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  const user = await invited();
  expect(user).toMatchObject({
    clientId: manager.clientId,
    clientRole: "member",
    emailVerifiedAt: expect.any(Date),
  });
  await expect(accept(token)).rejects.toThrow("already been used");
  await expect(invite(manager)).rejects.toThrow("already on this team");

  await deleteUser({ actor: SYSTEM, userId: user.id });
  expect(JSON.stringify([await db.auditEvent.findMany(), await db.mail.findMany()])).not.toContain(
    email,
  );
});

test("resending, expiry, a restore and withdrawing each void the link", async () => {
  const mailbox = await freshOutbox();
  const manager = await makeClient();
  const actor = asPerson(manager);
  await invite(manager);
  const { id } = await db.invitation.findFirstOrThrow();
  const restore = {
    backedUpAt: now(),
    numbering: { lastNumbers: new Map(), skipped: 0 },
    links: [],
    endedQuoteIds: [],
  };

  for (const spoil of [
    () => resendInvitation({ actor, id }),
    () => setClock(fromNow(7 * DAY_MS + 1000)),
    () => transact((tx) => settleRestoredData(tx, restore)),
    () => withdrawInvitation({ actor, id }),
  ]) {
    await resendInvitation({ actor, id });
    const token = await tokenMailedTo(mailbox, email);
    expect(await invitationOffer(VISITOR, token)).toMatchObject({ step: "new-password" });
    await spoil();
    expect(await invitationOffer(VISITOR, token)).toBeNull();
  }
  await invite(manager, "withdrawn@example.com");
  await withdrawInvitation({ actor, id: (await db.invitation.findFirstOrThrow()).id });
  await deliverDueMail();
  expect(mailbox.received.flatMap(({ recipients }) => recipients)).not.toContain(
    "withdrawn@example.com",
  );
});

test("only a confirmed manager invites, within limits, and never touches another's invitation", async () => {
  await freshDatabase();
  const [manager, other, owner] = [await makeClient(), await makeClient(), await makeAdmin()];
  await expect(invite(await makeClient({ emailVerifiedAt: null }))).rejects.toThrow(
    "Confirm your own",
  );
  await expect(invite(await makeColleague(manager, "billing"))).rejects.toThrow(
    "role does not allow",
  );
  await expect(invite(manager, email, asPerson(other))).rejects.toThrow("not found");
  await expect(
    inviteStaff({ actor: asPerson(manager), ...invitee, role: "owner" }),
  ).rejects.toThrow("role does not allow");

  for (let count = 0; count < 5; count += 1) await invite(manager);
  await expect(invite(other)).rejects.toMatchObject({ code: "rate_limited" });
  expect(await pendingInvitations(asPerson(manager), manager.clientId)).toHaveLength(1);

  await inviteStaff({ actor: asStaff(owner), ...invitee, role: "owner" });
  for (const { id } of await db.invitation.findMany()) {
    await expect(withdrawInvitation({ actor: asPerson(other), id })).rejects.toThrow("not found");
    await expect(invitationLinkToPassOn({ actor: asPerson(manager), id })).rejects.toThrow(
      "role does not allow",
    );
  }
});

test("an account with history looks like any address to the inviter, and cannot join", async () => {
  const mailbox = await freshOutbox();
  const [manager, buyer] = [await makeClient(), await makeClient({ email })];
  await buy(buyer, "hours-1");
  await invite(manager);
  expect(await pendingInvitations(asPerson(manager), manager.clientId)).toMatchObject([
    { name: "Typed Words" },
  ]);
  await expect(accept(await tokenMailedTo(mailbox, email), PASSWORD)).rejects.toThrow("merge");
  expect(await invited()).toEqual(buyer);
});

test("a confirmed account joins with its own password, and with two-factor only once signed in", async () => {
  const mailbox = await freshOutbox();
  const [manager, account] = [await makeClient(), await makeClient({ email })];
  await invite(manager);
  const token = await tokenMailedTo(mailbox, email);
  await expect(accept(token)).rejects.toThrow("not your current password");
  await db.twoFactor.create({ data: { userId: account.id, secret: "A", enabledAt: now() } });
  await expect(accept(token, PASSWORD)).rejects.toThrow("second factor");

  await accept(token, "", asPerson(account));
  expect(await invited()).toMatchObject({ clientId: manager.clientId, firstName: "Test" });
  expect(await checkCredentials({ email, password: PASSWORD })).toBe(account.id);
  expect(await db.client.count()).toBe(1);
  expect(await checkIntegrity()).toEqual([]);
});

test("whoever squats on an invited address keeps no way in", async () => {
  const mailbox = await freshOutbox();
  const squatter = await makeClient({ email, emailVerifiedAt: null });
  const signIn = await startSignIn(squatter.id, { userAgent: "", address: "" });
  await inviteStaff({ actor: SYSTEM, ...invitee, role: "bookkeeper" });
  const token = await tokenMailedTo(mailbox, email);
  await requestAddressChange(asPerson(squatter), {
    newEmail: "squatter@example.com",
    password: PASSWORD,
  });

  await accept(token);
  await deliverDueMail();
  expect(await invited()).toMatchObject({ staffRole: "bookkeeper", firstName: "Typed" });
  expect(await findViewer(signIn.token)).toBeNull();
  expect(await db.linkToken.count()).toBe(0);
  await expect(checkCredentials({ email, password: PASSWORD })).rejects.toThrow("Invalid login");
});

test("without SMTP an owner passes the link on, and no waiting mail can replace it", async () => {
  await freshDatabase();
  await invite(await makeClient());
  const { id } = await db.invitation.findFirstOrThrow();
  const { link } = await invitationLinkToPassOn({ actor: asStaff(await makeAdmin()), id });
  expect(await db.mail.count({ where: { status: "queued" } })).toBe(0);
  expect(await accept(new URL(link).searchParams.get("token")!)).toMatchObject({ email });
});
