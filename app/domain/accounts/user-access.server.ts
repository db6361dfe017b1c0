import { now } from "~/platform/clock";
import { transact, type Tx, type User } from "~/platform/db/client.server";
import type { Actor } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { DomainError } from "../basics/errors";
import { issueLink } from "../mail/links.server";
import { grantAdmin } from "./admins.server";
import { assertNoLockout, findUser, type UserChange } from "./lockout.server";
import { endSignIns } from "./sign-ins.server";
import { reportTwoFactorChange } from "./two-factor.server";
import { removeTwoFactor } from "./users.server";

interface FlagChange {
  actor: Actor;
  user: User;
  flag: "isAdmin" | "isDisabled";
  action: string;
  summary: string;
}

async function toggle(tx: Tx, { user, flag, ...record }: FlagChange): Promise<void> {
  const after = { [flag]: !user[flag] };
  await tx.user.update({ where: { id: user.id }, data: { ...after, updatedAt: now() } });
  await recordAudit(tx, {
    ...record,
    userId: user.id,
    subjectId: user.id,
    before: { [flag]: user[flag] },
    after,
  });
}

export function setDisabled({ actor, userId }: UserChange, isDisabled: boolean): Promise<void> {
  return transact(async (tx) => {
    const user = await findUser(tx, userId);
    if (user.isDisabled === isDisabled) return;
    if (isDisabled) {
      await assertNoLockout(tx, actor, user);
      await endSignIns(tx, userId);
    }
    await toggle(tx, {
      actor,
      user,
      flag: "isDisabled",
      action: isDisabled ? "user.disabled" : "user.enabled",
      summary: isDisabled ? "Disabled an account" : "Enabled an account",
    });
  });
}

/** Returns whether that cleared the user's password, as it does for an unconfirmed address. */
export function setAdmin({ actor, userId }: UserChange, isAdmin: boolean): Promise<boolean> {
  return transact(async (tx) => {
    const user = await findUser(tx, userId);
    if (user.isAdmin === isAdmin) return false;
    if (isAdmin) {
      if (user.isDisabled) throw new DomainError("Enable this account first.");
      return grantAdmin(tx, actor, user);
    }
    await assertNoLockout(tx, actor, user);
    await toggle(tx, {
      actor,
      user,
      flag: "isAdmin",
      action: "user.admin_removed",
      summary: "Removed admin privileges",
    });
    return false;
  });
}

/** For somebody who has lost both their app and their recovery codes. */
export function resetTwoFactor({ actor, userId }: UserChange): Promise<void> {
  return transact(async (tx) => {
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
export function issuePasswordLink({ actor, userId }: UserChange): Promise<string> {
  return transact(async (tx) => {
    const user = await findUser(tx, userId);
    // One admin could otherwise act under another's name.
    if (user.isAdmin) throw new DomainError("An admin's link comes from the create-admin command.");
    if (user.isDisabled) throw new DomainError("Enable this account first.");
    await recordAudit(tx, {
      actor,
      action: "user.access_issued",
      summary: "Issued a set-password link",
      userId,
      subjectId: userId,
    });
    return issueLink(tx, userId, "set_password");
  });
}
