import type { Invitation, Tx, User } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { mailUser, type NewMail, queueMail } from "../mail/outbox.server";
import { settings } from "../settings/store.server";

// None of these repeats the name typed at sign-up: anyone can register any address.

export function mailWelcome(tx: Tx, userId: string): Promise<void> {
  const { name } = settings().site;
  return mailUser(tx, userId, {
    subject: `Welcome to ${name}: confirm your email address`,
    heading: `Welcome to ${name}`,
    paragraphs: [
      "Your account is ready. In the client portal you can buy and book consulting time, and see where each minute went.",
      "Please confirm that this address is yours. The link works for three days. If you did not create the account, ignore this message.",
    ],
    button: { label: "Confirm email address", link: "verify_email" },
  });
}

export function mailPasswordReset(tx: Tx, userId: string, redirectTo?: string): Promise<void> {
  return mailUser(tx, userId, {
    subject: `Reset your ${settings().site.name} password`,
    heading: "Reset your password",
    paragraphs: [
      "The link works once, for an hour. If you did not ask for it, ignore this message: your password stays as it is.",
    ],
    button: { label: "Choose a new password", link: "reset_password", redirectTo },
  });
}

/** For an account that somebody else has set up. */
export function invitationMail(): NewMail {
  const { name } = settings().site;
  return {
    subject: `Set your password for ${name}`,
    heading: `Your ${name} account is ready`,
    paragraphs: ["Choose a password to sign in. The link works once, for seven days."],
    button: { label: "Set your password", link: "set_password" },
  };
}

export function mailInvitation(tx: Tx, userId: string): Promise<void> {
  return mailUser(tx, userId, invitationMail());
}

export function mailSecurityNotice(tx: Tx, userId: string, change: string): Promise<void> {
  return mailUser(tx, userId, {
    subject: change,
    heading: change,
    paragraphs: ["If you did not expect this, reset your password now and contact us."],
    button: { label: "Reset your password", path: "/forgot-password" },
  });
}

/** Says who invites by their confirmed address alone, so that it carries nobody's own words. */
export function mailInvitationToJoin(
  tx: Tx,
  inviter: Principal,
  { id, email, clientId }: Invitation,
): Promise<void> {
  const { name } = settings().site;
  const host = inviter.kind === "person" ? inviter.label : name;
  const heading = clientId
    ? `You are invited to a team at ${name}`
    : `You are invited to the staff of ${name}`;
  const offer = clientId
    ? `${host} has invited you to join a team in the client portal, where colleagues share their consulting hours.`
    : "Accept to get into the admin panel.";
  return queueMail(
    tx,
    { email },
    {
      subject: `Invitation: ${clientId ? "join your team at" : "join the staff of"} ${name}`,
      heading,
      paragraphs: [
        offer,
        "The link works once, for seven days. If you did not expect it, ignore this message.",
      ],
      button: { label: "Open the invitation", invitationId: id },
    },
  );
}

export async function mailAddressRequest(tx: Tx, user: User, newEmail: string): Promise<void> {
  await queueMail(
    tx,
    { id: user.id, email: newEmail },
    {
      subject: `Confirm your new email address for ${settings().site.name}`,
      heading: "Confirm your new email address",
      paragraphs: [
        "The link works once, for a day. If you did not ask for it, ignore this message: nothing changes.",
      ],
      button: { label: "Confirm email address", link: "change_email" },
    },
  );
  await queueMail(tx, user, {
    subject: "A change of your email address was requested",
    heading: "A change of your email address was requested",
    paragraphs: [
      "It takes effect once the new address confirms it. If this was not you, reset your password now, which stops the change.",
    ],
    facts: user.emailVerifiedAt ? [["New address", newEmail]] : undefined,
    button: { label: "Reset your password", path: "/forgot-password" },
  });
}

/** Takes the user as they were, since it goes to the old address. */
export function mailAddressChanged(tx: Tx, user: User): Promise<void> {
  return queueMail(tx, user, {
    subject: "Your email address was changed",
    heading: "Your email address was changed",
    paragraphs: [
      `This address no longer signs in to ${settings().site.name}. If you did not expect this, contact us now.`,
    ],
  });
}
