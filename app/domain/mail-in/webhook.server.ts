import { createReadStream } from "node:fs";
import { text } from "node:stream/consumers";
import { env } from "~/platform/env.server";
import { isSameSecret } from "~/platform/signing.server";
import { DomainError } from "../basics/errors";
import type { Upload } from "../submissions/uploads";
import { storeMail } from "./store.server";

/** A header, or the line that an mbox file puts before them. */
const MESSAGE_START = /^\s*(?:[a-z][\w.-]*[ \t]*:|From )/i;

export function isInboundSecret(authorization: string | null): boolean {
  const secret = env().INBOUND_MAIL_SECRET;
  if (!secret) throw new DomainError("Mail is not taken here.", { code: "not_found" });
  const given = /^Bearer +(.+)$/i.exec(authorization ?? "")?.[1];
  return given !== undefined && isSameSecret(given, secret);
}

async function requireMime({ path }: Upload): Promise<void> {
  if (MESSAGE_START.test(await text(createReadStream(path, { end: 1000 })))) return;
  throw new DomainError(
    "The body must be one raw MIME message that starts with its headers, not JSON or a form.",
  );
}

async function* asBuffers(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  for await (const { buffer, byteOffset, length } of chunks) {
    yield Buffer.from(buffer, byteOffset, length);
  }
}

export async function receivePostedMail(body: AsyncIterable<Uint8Array>): Promise<void> {
  try {
    await storeMail({ content: asBuffers(body), inspect: requireMime });
  } catch (error) {
    // Only a full disk is blamed on the field. A forwarder must try that again, and not give up.
    if (!(error instanceof DomainError) || !error.field) throw error;
    throw new DomainError(error.message, { code: "unavailable" });
  }
}
