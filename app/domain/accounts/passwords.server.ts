import { hash, verify } from "@node-rs/argon2";
import { db, type Tx } from "~/platform/db/client.server";
import { hashToken } from "~/platform/secrets.server";
import { DomainError } from "../basics/errors";
import { voidLinks } from "../mail/links.server";
import { settings } from "../settings/store.server";

// OWASP's figures for argon2id, which is this library's default algorithm.
const HASH_COST = { memoryCost: 19_456, timeCost: 2, parallelism: 1 };
const REFUSED_COMMON_PASSWORDS = 3000;

async function isCommon(password: string, minLength: number): Promise<boolean> {
  const { dictionary } = await import("@zxcvbn-ts/language-common");
  return dictionary["passwords-common"]
    .filter((common) => common.length >= minLength)
    .slice(0, REFUSED_COMMON_PASSWORDS)
    .includes(password.toLowerCase());
}

/** Keyboards differ in how they compose accents, and the password must not. */
function canonical(password: string): string {
  return password.normalize("NFC");
}

/** Hashes a password that meets the site's rules; otherwise says why not, beside `field`. */
export async function hashNewPassword(password: string, field = "password"): Promise<string> {
  const { minPasswordLength } = settings().security;
  if ([...password].length < minPasswordLength) {
    throw new DomainError(`Password must be at least ${minPasswordLength} characters long`, {
      field,
    });
  }
  if (await isCommon(password, minPasswordLength)) {
    throw new DomainError("That password is one of the most common, so it is easy to guess", {
      field,
    });
  }
  return hash(canonical(password), HASH_COST);
}

/** Stops a change of address that was asked for with the old password. */
export async function storePassword(tx: Tx, userId: string, passwordHash: string): Promise<void> {
  await voidLinks(tx, userId, ["change_email"]);
  await tx.password.upsert({
    where: { userId },
    create: { userId, hash: passwordHash },
    update: { hash: passwordHash },
  });
}

/** Takes as long for an unknown user, so that timing does not tell who has an account. */
export async function isPasswordOf(userId: string | undefined, password: string): Promise<boolean> {
  const stored = await db.password.findUnique({ where: { userId: userId ?? "" } });
  if (stored) return verify(stored.hash, canonical(password));
  await hash(password, HASH_COST);
  return false;
}

/** What wrong guesses are counted against. A new password, however it was set, starts afresh. */
export async function guessTarget(email: string): Promise<string> {
  const stored = await db.password.findFirst({ where: { user: { email } } });
  return hashToken(`${email} ${stored?.hash ?? ""}`);
}

/** For changes that ask a signed-in user to type their password again. */
export async function confirmPassword(
  userId: string,
  password: string,
  field = "password",
): Promise<void> {
  if (!(await isPasswordOf(userId, password))) {
    throw new DomainError("That is not your current password", { field });
  }
}
