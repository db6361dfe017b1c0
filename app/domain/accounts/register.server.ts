import { now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { env } from "~/platform/env.server";
import { hashToken } from "~/platform/secrets.server";
import type { Person, Principal } from "../access/principal";
import { DomainError } from "../basics/errors";
import { isTimeZone } from "../basics/fields";
import { DEAD_LINK, linkOwner, USED_VERIFICATION } from "../mail/links.server";
import { settings } from "../settings/store.server";
import { transactOnce } from "../submissions/once.server";
import { mailWelcome } from "./mails.server";
import { hashNewPassword, storePassword } from "./passwords.server";
import type { SignUp } from "./schemas";
import { createUser } from "./users.server";

/** Creates an account that can buy at once, and mails the link that verifies its address. */
export async function register(actor: Principal, signUp: SignUp): Promise<string> {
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

export function resendVerification(actor: Person): Promise<void> {
  const userId = actor.id;
  return transactOnce(actor, async (tx) => {
    const user = await tx.user.findUniqueOrThrow({ where: { id: userId } });
    if (user.emailVerifiedAt) throw new DomainError("Your email address is already confirmed.");
    await mailWelcome(tx, userId);
    return undefined;
  });
}

export type Verification = { state: "open"; email: string } | { state: "confirmed" | "expired" };

/** What a verification link would do. It is kept after use, so that it can tell of that. */
export async function verificationBy(token: string): Promise<Verification> {
  const used = { tokenHash: hashToken(token), ...USED_VERIFICATION };
  if (await db.linkToken.count({ where: used })) return { state: "confirmed" };
  const user = await linkOwner(db, token, ["verify_email"]);
  return user ? { state: "open", email: user.email } : { state: "expired" };
}

/** Harmless to repeat. */
export async function verifyEmail(token: string): Promise<void> {
  const verification = await verificationBy(token);
  if (verification.state === "expired") throw new DomainError(DEAD_LINK);
  if (verification.state !== "open") return;
  await db.user.updateMany({
    where: { email: verification.email, emailVerifiedAt: null },
    data: { emailVerifiedAt: now(), updatedAt: now() },
  });
}
