/** Signing as https://www.standardwebhooks.com describes it. */
import { createHmac, randomBytes } from "node:crypto";
import { DAY_MS, isWithinLast, now, SECOND_MS } from "~/platform/clock";
import type { WebhookEndpoint } from "~/platform/db/client.server";

const PREFIX = "whsec_";

export function newSecret(): string {
  return PREFIX + randomBytes(32).toString("base64");
}

/** A replaced secret signs too for a day, so that the receiver can change over without a gap. */
function secretsOf({ secret, formerSecret, secretChangedAt }: WebhookEndpoint): string[] {
  const overlaps = formerSecret && secretChangedAt && isWithinLast(DAY_MS, secretChangedAt);
  return overlaps ? [secret, formerSecret] : [secret];
}

/** Made for each attempt, since a receiver refuses an old timestamp. */
export function signatureHeaders(
  endpoint: WebhookEndpoint,
  id: string,
  body: string,
): Record<string, string> {
  const timestamp = String(Math.floor(now().getTime() / SECOND_MS));
  const signatures = secretsOf(endpoint).map((secret) => {
    const key = Buffer.from(secret.slice(PREFIX.length), "base64");
    return `v1,${createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64")}`;
  });
  return {
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": signatures.join(" "),
  };
}
