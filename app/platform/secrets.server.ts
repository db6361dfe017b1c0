import { createHash, randomBytes } from "node:crypto";
import fs from "node:fs";
import { env } from "./env.server";
import { secretFile } from "./paths.server";

export function randomToken(): string {
  return randomBytes(32).toString("base64url");
}

/** For random tokens only: a fast hash is safe when the input cannot be guessed. */
export function hashToken(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}

const generatedSecrets = new Map<string, string>();

function readOrCreateSecret(file: string): string {
  const stored = fs.existsSync(file) ? fs.readFileSync(file, "utf8").trim() : "";
  if (stored) return stored;
  const secret = randomToken();
  fs.writeFileSync(file, secret, { mode: 0o600, flush: true });
  return secret;
}

/** `SESSION_SECRET`, or else one that is generated once and kept in `DATA_DIR`. */
export function sessionSecret(): string {
  const configured = env().SESSION_SECRET;
  if (configured) return configured;
  const file = secretFile();
  const secret = generatedSecrets.get(file) ?? readOrCreateSecret(file);
  generatedSecrets.set(file, secret);
  return secret;
}
