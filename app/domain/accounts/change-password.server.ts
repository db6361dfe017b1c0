import type { Person } from "../access/principal";
import { PASSWORD_LINKS } from "../mail/links.server";
import { transactOnce, wasSubmitted } from "../submissions/once.server";
import { auditAccount } from "./audit.server";
import { mailSecurityNotice } from "./mails.server";
import { confirmPassword, hashNewPassword, storePassword } from "./passwords.server";
import { endSignIns, type Viewer } from "./sign-ins.server";

/** Ends every other way in: the other browsers, and any reset link that is still out. */
export async function changePassword(
  { actor, user }: { actor: Person; user: Viewer },
  change: { currentPassword: string; newPassword: string },
): Promise<void> {
  // To a repeat of the form, the password that it gives is no longer the current one.
  if (await wasSubmitted(actor)) return;
  await confirmPassword(user.id, change.currentPassword, "currentPassword");
  const passwordHash = await hashNewPassword(change.newPassword, "newPassword");

  await transactOnce(actor, async (tx) => {
    await storePassword(tx, user.id, passwordHash);
    await endSignIns(tx, user.id, user.signInId);
    await tx.linkToken.deleteMany({ where: { userId: user.id, purpose: { in: PASSWORD_LINKS } } });
    await mailSecurityNotice(tx, user.id, "Your password was changed");
    await auditAccount(tx, {
      actor,
      action: "user.password_changed",
      summary: "Changed the password",
      userId: user.id,
    });
    return undefined;
  });
}
