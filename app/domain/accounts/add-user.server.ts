import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { DomainError } from "../basics/errors";
import { transactOnce } from "../submissions/once.server";
import { hashNewPassword, storePassword } from "./passwords.server";
import type { Credentials, Profile } from "./schemas";
import { createUser } from "./users.server";

/** This form words the rules for passwords as sentences. */
function asSentence(error: unknown): never {
  if (!(error instanceof DomainError)) throw error;
  throw new DomainError(`${error.message}.`, { field: error.field });
}

/** An account that an admin makes. It works at once, and while registrations are closed too. */
export async function addUser(actor: Principal, details: Profile & Credentials): Promise<string> {
  authorize(actor, "users.manage");
  const { password, ...profile } = details;
  const passwordHash = await hashNewPassword(password).catch(asSentence);
  return transactOnce(actor, async (tx) => {
    if (await tx.user.count({ where: { email: profile.email } })) {
      throw new DomainError("A user with this email address already exists.", { field: "email" });
    }
    const user = await createUser(tx, actor, profile);
    await storePassword(tx, user.id, passwordHash);
    return user.id;
  });
}
