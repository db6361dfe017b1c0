import { Secret, TOTP } from "otpauth";
import { now } from "~/platform/clock";
import { db, transact, type Tx } from "~/platform/db/client.server";
import { asPerson, type Principal } from "../access/principal";
import { DomainError } from "../basics/errors";
import { settings } from "../settings/store.server";
import { auditAccount } from "./audit.server";
import { replaceRecoveryCodes, spendAppCode } from "./codes.server";
import { mailSecurityNotice } from "./mails.server";
import { confirmPassword } from "./passwords.server";
import { endSignIns, type Viewer } from "./sign-ins.server";
import { removeTwoFactor } from "./users.server";

export type TwoFactorState =
  | { stage: "off" }
  | { stage: "setting-up"; secret: string; qrCode: string }
  | { stage: "on"; recoveryCodesLeft: number; isRequired: boolean };

function isRequiredOf(user: Viewer): boolean {
  return user.staffRole !== null && settings().security.requireAdminTwoFactor;
}

async function qrCodeFor(user: Viewer, secret: string): Promise<string> {
  // A colon parts the issuer from the account in the address that apps read.
  const issuer = settings().site.name.replaceAll(":", " ");
  const address = new TOTP({ issuer, label: user.email, secret }).toString();
  const { default: qrcode } = await import("qrcode");
  const svg = await qrcode.toString(address, { type: "svg" });
  return `data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`;
}

export async function twoFactorState(user: Viewer): Promise<TwoFactorState> {
  const where = { userId: user.id };
  const twoFactor = await db.twoFactor.findUnique({ where });
  if (!twoFactor) return { stage: "off" };
  const { secret, enabledAt } = twoFactor;
  if (!enabledAt) return { stage: "setting-up", secret, qrCode: await qrCodeFor(user, secret) };
  const recoveryCodesLeft = await db.recoveryCode.count({ where });
  return { stage: "on", recoveryCodesLeft, isRequired: isRequiredOf(user) };
}

/** Audits a change of a user's second factor, and tells them of it. */
export async function reportTwoFactorChange(
  tx: Tx,
  { actor, userId, summary }: { actor: Principal; userId: string; summary: string },
): Promise<void> {
  await mailSecurityNotice(tx, userId, summary);
  await auditAccount(tx, { actor, action: "user.two_factor", summary, userId });
}

function report(tx: Tx, user: Viewer, summary: string): Promise<void> {
  return reportTwoFactorChange(tx, { actor: asPerson(user), userId: user.id, summary });
}

export function beginTwoFactor(user: Viewer): Promise<void> {
  return transact(async (tx) => {
    // Otherwise whoever registered another's address could keep its owner out for good.
    if (!user.isVerified) throw new DomainError("Confirm your email address first.");
    await tx.twoFactor.deleteMany({ where: { userId: user.id, enabledAt: null } });
    if (await tx.twoFactor.count({ where: { userId: user.id } })) {
      throw new DomainError("Two-factor sign-in is already on.");
    }
    await tx.twoFactor.create({ data: { userId: user.id, secret: new Secret().base32 } });
  });
}

export async function abandonTwoFactorSetUp(user: Viewer): Promise<void> {
  await db.twoFactor.deleteMany({ where: { userId: user.id, enabledAt: null } });
}

/** Returns the recovery codes. Other browsers must sign in again, now with a code. */
export async function enableTwoFactor(
  user: Viewer,
  proof: { password: string; code: string },
): Promise<string[]> {
  await confirmPassword(user.id, proof.password);
  return transact(async (tx) => {
    const where = { userId: user.id, enabledAt: null };
    const pending = await tx.twoFactor.findUnique({ where });
    if (!pending) throw new DomainError("This set-up is no longer under way.");
    if (!(await spendAppCode(tx, pending, proof.code))) {
      throw new DomainError("That code is not right. Enter the one that the app shows now.", {
        field: "code",
      });
    }
    await tx.twoFactor.update({ where, data: { enabledAt: now() } });
    await endSignIns(tx, user.id, user.signInId);
    await report(tx, user, "Two-factor sign-in was turned on");
    return replaceRecoveryCodes(tx, user.id);
  });
}

async function confirmChange(user: Viewer, password: string): Promise<void> {
  await confirmPassword(user.id, password);
  if (!user.hasTwoFactor) throw new DomainError("Two-factor sign-in is off.");
}

export async function renewRecoveryCodes(user: Viewer, password: string): Promise<string[]> {
  await confirmChange(user, password);
  return transact(async (tx) => {
    await report(tx, user, "New recovery codes were made");
    return replaceRecoveryCodes(tx, user.id);
  });
}

export async function disableTwoFactor(user: Viewer, password: string): Promise<void> {
  await confirmChange(user, password);
  if (isRequiredOf(user))
    throw new DomainError("This site requires two-factor sign-in of all staff.");
  await transact(async (tx) => {
    await removeTwoFactor(tx, user.id);
    await report(tx, user, "Two-factor sign-in was turned off");
  });
}
