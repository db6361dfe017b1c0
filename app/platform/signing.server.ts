import { createHmac, timingSafeEqual } from "node:crypto";
import { hashToken, sessionSecret } from "./secrets.server";

export function sign(purpose: string, value: string): string {
  return createHmac("sha256", sessionSecret()).update(`${purpose}:${value}`).digest("base64url");
}

/** Takes the same time wherever the two differ. */
export function isSameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(Buffer.from(hashToken(given)), Buffer.from(hashToken(expected)));
}
