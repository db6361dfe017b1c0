import { now } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { env } from "~/platform/env.server";
import type { Actor } from "../actor";
import { DomainError } from "../errors";
import { isTimeZone } from "../fields";
import { transactOnce } from "../once.server";
import { settings } from "../settings/store.server";
import { linkOwner, spendLink } from "./links.server";
import { mailWelcome } from "./mails.server";
import { hashNewPassword, storePassword } from "./passwords.server";
import type { SignUp } from "./schemas";
import { createUser } from "./users.server";

/** Creates an account that can buy at once, and mails the link that verifies its address. */
export async function register(actor: Actor, signUp: SignUp): Promise<string> {
  if (!settings().registrations.enabled) {
    throw new DomainError("New accounts are not being accepted. Contact us to get started.");
  }
  const { password, timeZone, ...profile } = signUp;
  const passwordHash = await hashNewPassword(password);

  return transactOnce(actor, async (tx) => {
    const { email } = profile;
    if (env().ADMIN_EMAILS.includes(email) || (await tx.user.findUnique({ where: { email } }))) {
      throw new DomainError("User already registered", { field: "email" });
    }
    const user = await createUser(tx, null, {
      ...profile,
      timeZone: timeZone && isTimeZone(timeZone) ? timeZone : null,
    });
    await storePassword(tx, user.id, passwordHash);
    await mailWelcome(tx, user.id);
    return user.id;
  });
}

export function resendVerification(actor: Actor, userId: string): Promise<void> {
  return transactOnce(actor, async (tx) => {
    const user = await tx.user.findUniqueOrThrow({ where: { id: userId } });
    if (user.emailVerifiedAt) throw new DomainError("Your email address is already confirmed.");
    await mailWelcome(tx, userId);
    return undefined;
  });
}

/** The address that a verification link would confirm, or null if it no longer works. */
export async function addressToVerify(token: string): Promise<string | null> {
  return (await linkOwner(db, token, ["verify_email"]))?.email ?? null;
}

export function verifyEmail(token: string): Promise<void> {
  return transact(async (tx) => {
    const { id } = await spendLink(tx, token, ["verify_email"]);
    await tx.user.update({ where: { id }, data: { emailVerifiedAt: now(), updatedAt: now() } });
  });
}
