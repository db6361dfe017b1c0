import { now } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { asPerson, type Principal } from "../access/principal";
import { linkOwner, PASSWORD_LINKS, spendLink } from "../mail/links.server";
import { transactOnce } from "../submissions/once.server";
import { auditAccount } from "./audit.server";
import { mailPasswordReset } from "./mails.server";
import { hashNewPassword, storePassword } from "./passwords.server";
import { endSignIns } from "./sign-ins.server";

/** Answers alike whether or not the address has an account. */
export function requestPasswordReset(
  actor: Principal,
  email: string,
  redirectTo?: string,
): Promise<void> {
  return transactOnce(actor, async (tx) => {
    const user = await tx.user.findUnique({ where: { email, isDisabled: false } });
    if (user) await mailPasswordReset(tx, user.id, redirectTo);
    return undefined;
  });
}

/** The address whose password a link would set, or null if it no longer works. */
export async function addressToReset(token: string): Promise<string | null> {
  return (await linkOwner(db, token, PASSWORD_LINKS))?.email ?? null;
}

/** Signs nobody in, so two-factor still stands between the link and the account. */
export async function setPasswordByLink(
  token: string,
  password: string,
): Promise<{ isStaff: boolean }> {
  const passwordHash = await hashNewPassword(password);
  return transact(async (tx) => {
    const user = await spendLink(tx, token, PASSWORD_LINKS);
    await storePassword(tx, user.id, passwordHash);
    await endSignIns(tx, user.id);
    await tx.user.update({
      where: { id: user.id },
      data: { emailVerifiedAt: user.emailVerifiedAt ?? now(), updatedAt: now() },
    });
    await auditAccount(tx, {
      actor: asPerson(user),
      action: "user.password_set",
      summary: "Set a password by link",
      userId: user.id,
    });
    return { isStaff: user.staffRole !== null };
  });
}
