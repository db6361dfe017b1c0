import { now } from "~/platform/clock";
import type { Prisma, Tx, User } from "~/platform/db/client.server";
import { asPerson, type Principal } from "../access/principal";
import { ALL_LINKS, voidLinks } from "../mail/links.server";
import { auditAccount } from "./audit.server";
import { mailInvitation } from "./mails.server";
import { endSignIns } from "./sign-ins.server";
import { staffChanged } from "./staff-changed.server";

/** Without `clientId`, the user gets a client of their own. */
type NewUser = Omit<Prisma.UserCreateManyInput, "id" | "clientId" | "createdAt" | "updatedAt"> & {
  clientId?: string;
};

/** A client of one shares its person's id, so that either names it. */
async function startClient(tx: Tx): Promise<{ id: string; clientId: string }> {
  const { id } = await tx.client.create({ data: { createdAt: now() }, select: { id: true } });
  return { id, clientId: id };
}

/** `actor` is null when the user is signing up by themselves. */
export async function createUser(tx: Tx, actor: Principal | null, details: NewUser): Promise<User> {
  const { clientId } = details;
  const ids = clientId ? { clientId } : await startClient(tx);
  const user = await tx.user.create({
    data: {
      // The agency vouches for the address of an account that it creates.
      emailVerifiedAt: actor ? now() : null,
      ...details,
      ...ids,
      createdAt: now(),
      updatedAt: now(),
    },
  });
  if (user.staffRole) await staffChanged(tx, user.id);
  await auditAccount(tx, {
    actor: actor ?? asPerson(user),
    action: "user.created",
    summary: user.staffRole === "owner" ? "Created an admin account" : "Created an account",
    userId: user.id,
  });
  return user;
}

/** A new client and its manager. It is named after their company, if they have one. */
export async function createClientWith(
  tx: Tx,
  actor: Principal,
  details: Omit<NewUser, "clientId">,
): Promise<User> {
  const person = await createUser(tx, actor, details);
  const { clientId, company } = person;
  if (company) await tx.client.update({ where: { id: clientId }, data: { name: company } });
  return person;
}

/** Puts out whoever holds an unverified account. From here on, only the address's owner can get in. */
export async function evictHolder(tx: Tx, userId: string): Promise<void> {
  await tx.password.deleteMany({ where: { userId } });
  await voidLinks(tx, userId, ALL_LINKS);
  await endSignIns(tx, userId);
  await tx.user.update({
    where: { id: userId },
    data: { emailVerifiedAt: now(), updatedAt: now() },
  });
}

/**
 * Anyone can register any address. So before an unverified account gains admin rights or an
 * imported balance, whoever holds it is put out, and a set-password link goes to the address.
 * Returns whether that was needed.
 */
export async function reclaimIfUnverified(tx: Tx, actor: Principal, user: User): Promise<boolean> {
  if (user.emailVerifiedAt) return false;
  const userId = user.id;
  await evictHolder(tx, userId);
  await mailInvitation(tx, userId);
  await auditAccount(tx, {
    actor,
    action: "user.reclaimed",
    summary: "Cleared the password of an unverified account",
    userId,
  });
  return true;
}

/** Before a client gains other people, or what is theirs. Returns the addresses concerned. */
export async function reclaimUnverifiedPeople(
  tx: Tx,
  actor: Principal,
  clientId: string,
): Promise<string[]> {
  const people = await tx.user.findMany({
    where: { clientId, anonymisedAt: null, emailVerifiedAt: null },
  });
  for (const person of people) await reclaimIfUnverified(tx, actor, person);
  return people.map(({ email }) => email);
}

export async function removeTwoFactor(tx: Tx, userId: string): Promise<void> {
  await tx.twoFactor.deleteMany({ where: { userId } });
  await tx.recoveryCode.deleteMany({ where: { userId } });
}
