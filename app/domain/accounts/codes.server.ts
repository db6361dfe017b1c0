import { randomInt } from "node:crypto";
import { TOTP } from "otpauth";
import { now } from "~/platform/clock";
import type { TwoFactor, Tx } from "~/platform/db/client.server";
import { hashToken } from "~/platform/secrets.server";

const RECOVERY_CODE_COUNT = 10;
/** Without the characters that people mistake for one another. */
const ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz";

/** Apps show a code with a space in it, and people copy recovery codes in any case. */
function bare(code: string): string {
  return code
    .normalize("NFKC")
    .replace(/[\s\p{Pd}]/gu, "")
    .toLowerCase();
}

/** Accepts a code from the app, 30 seconds either way, unless it or a later one has been used. */
export async function spendAppCode(tx: Tx, twoFactor: TwoFactor, code: string): Promise<boolean> {
  const token = bare(code);
  if (!/^\d{6}$/.test(token)) return false;
  const totp = new TOTP({ secret: twoFactor.secret });
  const timestamp = now().getTime();
  const drift = totp.validate({ token, timestamp, window: 1 });
  if (drift === null) return false;

  const step = totp.counter({ timestamp }) + drift;
  const { count } = await tx.twoFactor.updateMany({
    where: { userId: twoFactor.userId, lastUsedStep: { lt: step } },
    data: { lastUsedStep: step },
  });
  return count === 1;
}

export async function spendRecoveryCode(tx: Tx, userId: string, code: string): Promise<boolean> {
  const codeHash = hashToken(bare(code));
  const { count } = await tx.recoveryCode.deleteMany({ where: { userId, codeHash } });
  return count === 1;
}

/** Four groups of four give 79 bits, which is too many to find from a stolen hash. */
function randomRecoveryCode(): string {
  const character = (): string => ALPHABET.charAt(randomInt(ALPHABET.length));
  const group = (): string => Array.from({ length: 4 }, character).join("");
  return Array.from({ length: 4 }, group).join("-");
}

/** Only their hashes are kept, so the caller must show them at once. */
export async function replaceRecoveryCodes(tx: Tx, userId: string): Promise<string[]> {
  const codes = Array.from({ length: RECOVERY_CODE_COUNT }, randomRecoveryCode);
  await tx.recoveryCode.deleteMany({ where: { userId } });
  await tx.recoveryCode.createMany({
    data: codes.map((code) => ({ userId, codeHash: hashToken(bare(code)) })),
  });
  return codes;
}
