import { now } from "~/platform/clock";
import { db, type Tx, type User } from "~/platform/db/client.server";
import { hashToken } from "~/platform/secrets.server";
import { isMailConfigured } from "~/platform/smtp.server";
import { asPerson, type Person, type Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { DomainError } from "../basics/errors";
import { ALL_LINKS, DEAD_LINK, voidLinks } from "../mail/links.server";
import { UNSENT } from "../mail/outbox.server";
import { transactOnce } from "../submissions/once.server";
import { isFixedAdmin } from "./admins.server";
import { auditAccount } from "./audit.server";
import { rememberAddress } from "./former-addresses.server";
import { findUser, type UserChange } from "./lockout.server";
import { mailAddressChanged, mailAddressRequest, mailInvitation } from "./mails.server";
import { confirmPassword } from "./passwords.server";
import { discardLapsedInvitations } from "./void-invitations.server";

async function assertChangeable(tx: Tx, user: User, email: string, field?: string): Promise<void> {
  // The next start would make a new owner's account for the address left behind.
  if (isFixedAdmin(user.email)) {
    throw new DomainError("This address is listed in ADMIN_EMAILS. Take it off that list first.");
  }
  if (email === user.email)
    throw new DomainError("That is already the address of this account.", { field });
  if (isFixedAdmin(email) || (await tx.user.count({ where: { email } }))) {
    throw new DomainError("Another account already has that address.", { field });
  }
}

/** Nothing that was sent to the old address opens the account afterwards. */
async function applyAddress(tx: Tx, actor: Principal, user: User, email: string): Promise<void> {
  const userId = user.id;
  await tx.user.update({ where: { id: userId }, data: { email, updatedAt: now() } });
  await rememberAddress(tx, user);
  await discardLapsedInvitations(tx, userId);
  const hadLinks = await voidLinks(tx, userId, ALL_LINKS);
  await tx.mail.updateMany({
    where: { userId, recipient: user.email, ...UNSENT },
    data: { recipient: email },
  });
  if (hadLinks && !(await tx.password.count({ where: { userId } })))
    await mailInvitation(tx, userId);
  await mailAddressChanged(tx, user);
  await auditAccount(tx, {
    actor,
    action: "user.updated",
    summary: "Changed the email address",
    userId,
    before: { email: user.email },
    after: { email },
  });
}

/** Changes nothing until the link that goes to the new address is used. */
export async function requestAddressChange(
  actor: Person,
  { newEmail, password }: { newEmail: string; password: string },
): Promise<void> {
  if (!isMailConfigured()) {
    throw new DomainError("This site cannot send email yet. Contact us to change your address.");
  }
  await confirmPassword(actor.id, password);
  return transactOnce(actor, async (tx) => {
    const user = await findUser(tx, actor.id);
    await assertChangeable(tx, user, newEmail, "newEmail");
    await voidLinks(tx, user.id, ["change_email"]);
    await mailAddressRequest(tx, user, newEmail);
    return undefined;
  });
}

async function findChange(
  reader: Tx,
  token: string,
): Promise<{ user: User; newEmail: string } | null> {
  const link = await reader.linkToken.findUnique({
    where: {
      tokenHash: hashToken(token),
      purpose: "change_email",
      expiresAt: { gt: now() },
      user: { isDisabled: false },
    },
    include: { user: true },
  });
  return link?.newEmail ? { user: link.user, newEmail: link.newEmail } : null;
}

/** What a link would do, or null if it no longer works. */
export async function addressChangeBy(token: string): Promise<{ from: string; to: string } | null> {
  const change = await findChange(db, token);
  return change && { from: change.user.email, to: change.newEmail };
}

/** Returns the new address. */
export function confirmAddressChange(actor: Principal, token: string): Promise<string> {
  return transactOnce(actor, async (tx) => {
    const change = await findChange(tx, token);
    if (!change) throw new DomainError(DEAD_LINK);
    const { user, newEmail } = change;
    await assertChangeable(tx, user, newEmail);
    await applyAddress(tx, asPerson(user), user, newEmail);
    await tx.user.update({ where: { id: user.id }, data: { emailVerifiedAt: now() } });
    return newEmail;
  });
}

/** By an owner, at once. An account that was unconfirmed stays so. */
export async function setAddress({ actor, userId }: UserChange, email: string): Promise<void> {
  authorize(actor, "users.manage");
  // An unattended browser must not be enough to have the next password reset sent elsewhere.
  if (userId === actor.id && isMailConfigured()) {
    throw new DomainError("Change your own address under My Account, with your password.");
  }
  return transactOnce(actor, async (tx) => {
    const user = await findUser(tx, userId);
    await assertChangeable(tx, user, email, "newEmail");
    // With the address goes the next password reset, and so the other owner's name.
    if (user.staffRole === "owner" && userId !== actor.id) {
      throw new DomainError(
        "You cannot change another owner's address. Ask them to change it themselves.",
      );
    }
    await applyAddress(tx, actor, user, email);
    return undefined;
  });
}
