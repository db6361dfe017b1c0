import { createHmac } from "node:crypto";
import { z } from "zod";
import { now, SECOND_MS } from "~/platform/clock";
import { transact } from "~/platform/db/client.server";
import { env } from "~/platform/env.server";
import { isSameSecret } from "~/platform/signing.server";
import { DomainError } from "../../basics/errors";
import { noteWebhook } from "../../settings/facts.server";
import { applyCancellation, applyCreation, inviteeSchema } from "./invitees.server";

const TOLERANCE_MS = 180 * SECOND_MS;

const HANDLERS = new Map([
  ["invitee.created", applyCreation],
  ["invitee.canceled", applyCancellation],
]);

const envelopeSchema = z.object({ event: z.string(), payload: z.unknown() });

function verifySignature(body: Buffer, header: string): void {
  const secret = env().CALENDLY_WEBHOOK_SECRET;
  if (!secret) throw new DomainError("CALENDLY_WEBHOOK_SECRET is not set.");
  const parts = new URLSearchParams(header.replace(/,\s*/g, "&"));
  const timestamp = parts.get("t") ?? "";
  const expected = createHmac("sha256", secret).update(`${timestamp}.`).update(body).digest("hex");
  if (!parts.getAll("v1").some((signature) => isSameSecret(signature, expected))) {
    throw new DomainError("The signature does not match.");
  }
  const isFresh = Math.abs(now().getTime() - Number(timestamp) * SECOND_MS) <= TOLERANCE_MS;
  if (!isFresh)
    throw new DomainError("The signature is more than 3 minutes from this server's time.");
}

function parse<Value>(schema: z.ZodType<Value, z.ZodTypeDef, unknown>, read: () => unknown): Value {
  try {
    return schema.parse(read());
  } catch {
    throw new DomainError("The body is not a Calendly event.");
  }
}

/** Events may arrive twice and in any order. Those of other kinds are accepted and ignored. */
export async function receiveCalendlyEvent(body: Buffer, signature: string | null): Promise<void> {
  verifySignature(body, signature ?? "");
  const { event, payload } = parse(envelopeSchema, () => JSON.parse(body.toString()));
  const apply = HANDLERS.get(event);
  await transact(async (tx) => {
    await noteWebhook(tx, "calendlyAt");
    if (apply)
      await apply(
        tx,
        parse(inviteeSchema, () => payload),
      );
  });
}
