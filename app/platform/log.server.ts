import { pino } from "pino";

/** Only these three: errors from Stripe and SMTP carry whole requests, credentials included. */
function describeError(error: unknown): Record<string, unknown> {
  if (!(error instanceof Error)) return { message: String(error) };
  return { type: error.name, message: error.message, stack: error.stack };
}

/** Keys, link tokens, password hashes and the credentials in an address, wherever they are quoted. */
const SECRETS =
  /\b(?:[sr]k_(?:live|test)_|whsec_|hbk_)[\w*]+|(?<=token=)[\w.%-]+|\$argon2[\w$=,+/]+|(?<=:\/\/)[^\s/"\\]+(?=@)/g;

export function withoutSecrets(text: string): string {
  return text.replace(SECRETS, "[Redacted]");
}

/** One JSON line an event. Log a failure as `log.error({ err }, "…")`. */
export const log = pino({
  level: process.env.LOG_LEVEL === "silent" ? "silent" : "info",
  base: undefined,
  timestamp: pino.stdTimeFunctions.isoTime,
  formatters: { level: (level) => ({ level }) },
  serializers: { err: describeError },
  redact: ["password", "token", "secret", "*.password", "*.token", "*.secret"],
  hooks: { streamWrite: withoutSecrets },
});

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
