import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { DomainError } from "../basics/errors";
import { transactOnce } from "../submissions/once.server";
import { mailInvitation } from "./mails.server";
import { hashNewPassword, storePassword } from "./passwords.server";
import type { AddedUser } from "./schemas";
import { createUser } from "./users.server";

/** This form words the rules for passwords as sentences. */
function asSentence(error: unknown): never {
  if (!(error instanceof DomainError)) throw error;
  throw new DomainError(`${error.message}.`, { field: error.field });
}

/** An account that an admin makes. Without a password, its owner is invited to choose one. */
export async function addUser(actor: Principal, details: AddedUser): Promise<string> {
  authorize(actor, "users.manage");
  const { password, ...profile } = details;
  const passwordHash = password && (await hashNewPassword(password).catch(asSentence));
  return transactOnce(actor, async (tx) => {
    if (await tx.user.count({ where: { email: profile.email } })) {
      throw new DomainError("A user with this email address already exists.", { field: "email" });
    }
    const user = await createUser(tx, actor, profile);
    await (passwordHash ? storePassword(tx, user.id, passwordHash) : mailInvitation(tx, user.id));
    return user.id;
  });
}
