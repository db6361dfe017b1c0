import { now } from "~/platform/clock";
import type { Prisma, Tx, User } from "~/platform/db/client.server";
import type { Actor } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { mailInvitation } from "./mails.server";
import { endSignIns } from "./sign-ins.server";

type NewUser = Omit<Prisma.UserCreateManyInput, "id" | "createdAt" | "updatedAt">;

/** `actor` is null when the user is signing up by themselves. */
export async function createUser(tx: Tx, actor: Actor | null, details: NewUser): Promise<User> {
  const user = await tx.user.create({
    data: {
      // The agency vouches for the address of an account that it creates.
      emailVerifiedAt: actor ? now() : null,
      ...details,
      createdAt: now(),
      updatedAt: now(),
    },
  });
  await recordAudit(tx, {
    actor: actor ?? { id: user.id, label: user.email },
    action: "user.created",
    summary: user.isAdmin ? "Created an admin account" : "Created an account",
    userId: user.id,
    subjectId: user.id,
  });
  return user;
}

/**
 * Anyone can register any address. So before an unverified account gains admin rights or an
 * imported balance, whoever holds it is put out, and a set-password link goes to the address.
 * Returns whether that was needed.
 */
export async function reclaimIfUnverified(tx: Tx, actor: Actor, user: User): Promise<boolean> {
  if (user.emailVerifiedAt) return false;
  const userId = user.id;
  await tx.password.deleteMany({ where: { userId } });
  await tx.linkToken.deleteMany({ where: { userId } });
  await endSignIns(tx, userId);
  // From here on, only the owner of the address can get in.
  await tx.user.update({
    where: { id: userId },
    data: { emailVerifiedAt: now(), updatedAt: now() },
  });
  await mailInvitation(tx, userId);
  await recordAudit(tx, {
    actor,
    action: "user.reclaimed",
    summary: "Cleared the password of an unverified account",
    userId,
    subjectId: userId,
  });
  return true;
}

export async function removeTwoFactor(tx: Tx, userId: string): Promise<void> {
  await tx.twoFactor.deleteMany({ where: { userId } });
  await tx.recoveryCode.deleteMany({ where: { userId } });
}
