import { TOTP } from "otpauth";
import { findViewer, startSignIn, type Viewer } from "~/domain/accounts/sign-ins.server";
import { beginTwoFactor, enableTwoFactor } from "~/domain/accounts/two-factor.server";
import { found } from "~/domain/basics/errors";
import { now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { PASSWORD } from "./factories";

export const DEVICE = { userAgent: "Test", address: "127.0.0.1" };

/** What an authenticator app shows, `steps` half-minutes from now. */
export function appCode(secret: string, steps = 0): string {
  return new TOTP({ secret }).generate({ timestamp: now().getTime() + steps * 30_000 });
}

export async function viewerFor(user: { id: string }): Promise<Viewer> {
  const { token } = await startSignIn(user.id, DEVICE);
  return found(await findViewer(token), "sign-in");
}

/** Spends the current code, so the next usable one is `appCode(secret, 1)`. */
export async function turnOnTwoFactor(user: {
  id: string;
}): Promise<{ viewer: Viewer; secret: string; recoveryCodes: string[] }> {
  const viewer = await viewerFor(user);
  await beginTwoFactor(viewer);
  const { secret } = await db.twoFactor.findUniqueOrThrow({ where: { userId: user.id } });
  const proof = { password: PASSWORD, code: appCode(secret) };
  const recoveryCodes = await enableTwoFactor(viewer, proof);
  return { viewer: { ...viewer, hasTwoFactor: true }, secret, recoveryCodes };
}
