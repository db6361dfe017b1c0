import { now } from "~/platform/clock";
import { transact } from "~/platform/db/client.server";
import { authorize } from "../access/scope";
import { DomainError } from "../basics/errors";
import { issueLink } from "../mail/links.server";
import { transactOnce } from "../submissions/once.server";
import { grantAdmin } from "./admins.server";
import { auditAccount } from "./audit.server";
import { assertNoLockout, type Departure, findUser, type UserChange } from "./lockout.server";
import { assertLeavesNobodyUnmanaged } from "./managers.server";
import { endSignIns } from "./sign-ins.server";
import { staffChanged } from "./staff-changed.server";
import { reportTwoFactorChange } from "./two-factor.server";
import { removeTwoFactor } from "./users.server";

export async function setDisabled(
  { actor, userId, handOver }: Departure,
  isDisabled: boolean,
): Promise<void> {
  authorize(actor, "users.manage");
  return transact(async (tx) => {
    const user = await findUser(tx, userId);
    if (user.isDisabled === isDisabled) return;
    if (isDisabled) {
      await assertNoLockout(tx, actor, user);
      await assertLeavesNobodyUnmanaged(tx, user);
      await endSignIns(tx, userId);
      await handOver?.(tx);
    }
    await tx.user.update({ where: { id: userId }, data: { isDisabled, updatedAt: now() } });
    await staffChanged(tx, userId);
    await auditAccount(tx, {
      actor,
      userId,
      action: isDisabled ? "user.disabled" : "user.enabled",
      summary: isDisabled ? "Disabled an account" : "Enabled an account",
      before: { isDisabled: !isDisabled },
      after: { isDisabled },
    });
  });
}

/** Returns whether that cleared the user's password, as it does for an unconfirmed address. */
export async function promoteToAdmin({ actor, userId }: UserChange): Promise<boolean> {
  authorize(actor, "users.manage");
  return transact(async (tx) => {
    const user = await findUser(tx, userId);
    if (user.staffRole === "owner") return false;
    if (user.isDisabled) throw new DomainError("Enable this account first.");
    return grantAdmin(tx, actor, user);
  });
}

/** For somebody who has lost both their app and their recovery codes. */
export async function resetTwoFactor({ actor, userId }: UserChange): Promise<void> {
  authorize(actor, "users.manage");
  return transactOnce(actor, async (tx): Promise<undefined> => {
    await findUser(tx, userId);
    if (userId === actor.id) {
      throw new DomainError("Change your own two-factor under My Account, with your password.");
    }
    if (!(await tx.twoFactor.count({ where: { userId, enabledAt: { not: null } } }))) {
      throw new DomainError("Two-factor sign-in is already off for this user.");
    }
    await removeTwoFactor(tx, userId);
    await endSignIns(tx, userId);
    const summary = "Two-factor sign-in was reset by an admin";
    await reportTwoFactorChange(tx, { actor, userId, summary });
  });
}

/** A link for the admin to pass on, for a site that cannot send mail. */
export async function issuePasswordLink({ actor, userId }: UserChange): Promise<string> {
  authorize(actor, "users.manage");
  return transact(async (tx) => {
    const user = await findUser(tx, userId);
    // One admin could otherwise act under another's name.
    if (user.staffRole)
      throw new DomainError(
        user.staffRole === "owner"
          ? "An admin's link comes from the create-admin command."
          : "Staff reset their own password by email. Without email, remove them from the staff first, and invite them again afterwards.",
      );
    if (user.isDisabled) throw new DomainError("Enable this account first.");
    await auditAccount(tx, {
      actor,
      action: "user.access_issued",
      summary: "Issued a set-password link",
      userId,
    });
    return issueLink(tx, userId, "set_password");
  });
}
