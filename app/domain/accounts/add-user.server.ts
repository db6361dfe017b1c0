import type { Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { DomainError } from "../basics/errors";
import { transactOnce } from "../submissions/once.server";
import { mailInvitation } from "./mails.server";
import { hashNewPassword, storePassword } from "./passwords.server";
import type { AddedClient, AddedUser } from "./schemas";
import { createClientWith, createUser } from "./users.server";

/** This form words the rules for passwords as sentences. */
function asSentence(error: unknown): never {
  if (!(error instanceof DomainError)) throw error;
  throw new DomainError(`${error.message}.`, { field: error.field });
}

async function assertAddressFree(tx: Tx, email: string): Promise<void> {
  if (await tx.user.count({ where: { email } })) {
    throw new DomainError("A user with this email address already exists.", { field: "email" });
  }
}

/** An account that an admin makes. Without a password, its owner is invited to choose one. */
export async function addUser(actor: Principal, details: AddedUser): Promise<string> {
  authorize(actor, "users.manage");
  const { password, ...profile } = details;
  const passwordHash = password && (await hashNewPassword(password).catch(asSentence));
  return transactOnce(actor, async (tx) => {
    await assertAddressFree(tx, profile.email);
    const user = await createUser(tx, actor, profile);
    await (passwordHash ? storePassword(tx, user.id, passwordHash) : mailInvitation(tx, user.id));
    return user.id;
  });
}

/** A person or a company, with its first person. Returns the client's id. */
export function addClient(actor: Principal, { invite, ...profile }: AddedClient): Promise<string> {
  authorize(actor, "clients.manage");
  return transactOnce(actor, async (tx) => {
    await assertAddressFree(tx, profile.email);
    const person = await createClientWith(tx, actor, profile);
    if (invite) await mailInvitation(tx, person.id);
    return person.clientId;
  });
}
