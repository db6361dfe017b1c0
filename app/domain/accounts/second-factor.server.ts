import { fromNow, MINUTE_MS, now } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { hashToken, randomToken } from "~/platform/secrets.server";
import { DomainError } from "../basics/errors";
import { spendAppCode, spendRecoveryCode } from "./codes.server";
import { mailSecurityNotice } from "./mails.server";

const TIME_TO_ANSWER_MS = 10 * MINUTE_MS;

/** A browser that has given the right password and still owes a code. */
export interface WaitingSignIn {
  id: string;
  userId: string;
}

export function findWaitingSignIn(token: string): Promise<WaitingSignIn | null> {
  return db.signIn.findUnique({
    where: {
      tokenHash: hashToken(token),
      awaitingSecondFactor: true,
      createdAt: { gt: fromNow(-TIME_TO_ANSWER_MS) },
      user: { isDisabled: false },
    },
    select: { id: true, userId: true },
  });
}

/** Takes a code from the app or a recovery code, and returns the browser's new token. */
export function passSecondFactor({ id, userId }: WaitingSignIn, code: string): Promise<string> {
  return transact(async (tx) => {
    const twoFactor = await tx.twoFactor.findUnique({
      where: { userId, enabledAt: { not: null } },
    });
    if (!twoFactor || !(await spendAppCode(tx, twoFactor, code))) {
      if (!(await spendRecoveryCode(tx, userId, code))) {
        throw new DomainError("That code is not right, or has already been used", {
          field: "code",
        });
      }
      await mailSecurityNotice(tx, userId, "A recovery code was used to sign in");
    }

    const token = randomToken();
    const { count } = await tx.signIn.updateMany({
      where: { id, awaitingSecondFactor: true },
      data: { tokenHash: hashToken(token), awaitingSecondFactor: false, lastSeenAt: now() },
    });
    if (count === 0) throw new DomainError("This sign-in has ended. Please sign in again.");
    return token;
  });
}
