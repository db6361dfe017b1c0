import { createHmac, timingSafeEqual } from "node:crypto";
import { hashToken, sessionSecret } from "./secrets.server";

export function sign(purpose: string, value: string): string {
  return createHmac("sha256", sessionSecret()).update(`${purpose}:${value}`).digest("base64url");
}

/** About 130 bits, which keeps a link within one line of a PDF. */
const LINK_SIGNATURE_LENGTH = 22;

/** Letters and digits only: mail programs leave a last hyphen or underscore out of a link. */
export function linkSignature(purpose: string, value: string): string {
  return sign(purpose, value).replace(/[-_]/g, "").slice(0, LINK_SIGNATURE_LENGTH);
}

/** Takes the same time wherever the two differ. */
export function isSameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(Buffer.from(hashToken(given)), Buffer.from(hashToken(expected)));
}
