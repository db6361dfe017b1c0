import { now } from "~/platform/clock";
import { db, transact, type Tx, type User } from "~/platform/db/client.server";
import { env } from "~/platform/env.server";
import { COMMAND_LINE, type Principal, SYSTEM } from "../access/principal";
import { issueLink } from "../mail/links.server";
import { auditAccount } from "./audit.server";
import { mailInvitation } from "./mails.server";
import { hashNewPassword, storePassword } from "./passwords.server";
import { endSignIns } from "./sign-ins.server";
import { staffChanged } from "./staff-changed.server";
import { ACTIVE_OWNERS } from "./staff.server";
import { createUser, reclaimIfUnverified, removeTwoFactor } from "./users.server";

export function isFixedAdmin(email: string): boolean {
  return env().ADMIN_EMAILS.includes(email);
}

export async function hasAdmin(): Promise<boolean> {
  return (await db.user.count({ where: ACTIVE_OWNERS })) > 0;
}

/** Returns whether that cleared the user's password. */
export async function grantAdmin(tx: Tx, actor: Principal, user: User): Promise<boolean> {
  if (user.staffRole === "owner" && !user.isDisabled) return false;
  const wasReclaimed = await reclaimIfUnverified(tx, actor, user);
  await tx.user.update({ where: { id: user.id }, data: { ...ACTIVE_OWNERS, updatedAt: now() } });
  await staffChanged(tx, user.id);
  await auditAccount(tx, {
    actor,
    action: "user.admin_granted",
    summary: "Granted admin privileges",
    userId: user.id,
    before: { isAdmin: user.staffRole === "owner", isDisabled: user.isDisabled },
    after: { isAdmin: true, isDisabled: false },
  });
  return wasReclaimed;
}

async function ensureAdmin(
  tx: Tx,
  actor: Principal,
  email: string,
): Promise<{ userId: string; isNew: boolean }> {
  const existing = await tx.user.findUnique({ where: { email } });
  if (existing) await grantAdmin(tx, actor, existing);
  const details = { email, firstName: "Site", lastName: "Admin", staffRole: "owner" } as const;
  const user = existing ?? (await createUser(tx, actor, details));
  return { userId: user.id, isNew: !existing };
}

/** Run at start-up: every address in `ADMIN_EMAILS` has an admin account. */
export async function ensureFixedAdmins(): Promise<void> {
  for (const email of env().ADMIN_EMAILS) {
    await transact(async (tx) => {
      const { userId, isNew } = await ensureAdmin(tx, SYSTEM, email);
      if (isNew) await mailInvitation(tx, userId);
    });
  }
}

interface AdminSetUp {
  email: string;
  password?: string;
  resetTwoFactor?: boolean;
}

/** Creates or recovers an admin from the command line. Without a password, returns a link to set one. */
export async function createAdmin({
  email,
  password,
  resetTwoFactor,
}: AdminSetUp): Promise<string | null> {
  const passwordHash = password === undefined ? null : await hashNewPassword(password);
  return transact(async (tx) => {
    const { userId } = await ensureAdmin(tx, COMMAND_LINE, email);
    if (resetTwoFactor) await removeTwoFactor(tx, userId);
    if (passwordHash) await storePassword(tx, userId, passwordHash);
    if (passwordHash || resetTwoFactor) await endSignIns(tx, userId);
    await auditAccount(tx, {
      actor: COMMAND_LINE,
      action: "user.access_issued",
      summary: passwordHash ? "Set the password" : "Issued a set-password link",
      userId,
      after: { twoFactorReset: Boolean(resetTwoFactor) },
    });
    return passwordHash ? null : issueLink(tx, userId, "set_password");
  });
}
