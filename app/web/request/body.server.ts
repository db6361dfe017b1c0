import { pipeline } from "node:stream/promises";
import { Busboy } from "@fastify/busboy";
import { DomainError } from "~/domain/basics/errors";
import { MAX_FILE_BYTES } from "~/domain/submissions/uploads";
import type { FormValues } from "../shared/messages";
import { FileParts, type ReceivedFiles } from "./file-parts.server";

const MEGABYTE = 1024 * 1024;
const MAX_BODY_BYTES = MEGABYTE;
const MAX_FIELDS = 2000;
/** Files past their limit are read and dropped up to here, so that what was typed survives. */
const MAX_UPLOAD_BYTES = 250 * MEGABYTE;
/** A browser shows no answer until it has sent everything, so some excess is read and dropped. */
const MAX_DRAINED_BYTES = 16 * MEGABYTE;

export interface SubmittedForm extends ReceivedFiles {
  values: FormValues;
}

function tooLarge(message: string): DomainError {
  return new DomainError(message, { code: "too_large" });
}

function tooManyFields(): DomainError {
  return tooLarge(`A form can have at most ${MAX_FIELDS.toLocaleString("en-US")} fields.`);
}

function bodyTooLarge(limit: number): DomainError {
  return tooLarge(`That is more than the ${limit / MEGABYTE} MB that can be sent at once.`);
}

/** Counts the bytes as they come, since a chunked body declares no length. */
export async function* limitedChunks(request: Request, limit: number): AsyncGenerator<Uint8Array> {
  const reader = request.body?.getReader();
  const ceiling = limit + MAX_DRAINED_BYTES;
  let received = Number(request.headers.get("Content-Length")) > ceiling ? Infinity : 0;
  while (reader && received <= ceiling) {
    const { done, value } = await reader.read();
    if (done) break;
    received += value.length;
    if (received <= limit) yield value;
  }
  if (received > limit) throw bodyTooLarge(limit);
}

/** The exact bytes, as a webhook's signature needs them. */
export async function readBody(request: Request): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of limitedChunks(request, MAX_BODY_BYTES)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/**
 * The form library reads `a.b` as a path into an object. So names are flat, except for an invoice's
 * lines, whose list no flat name may take.
 */
const FIELD_NAME =
  /^(?:(?!lines$)[a-z_][\w-]*|lines\[\d{1,4}\]\.(?!constructor|prototype)[a-z]+)$/i;

function addValue(values: FormValues, name: string, value: string): void {
  if (!FIELD_NAME.test(name) || name in Object.prototype) return;
  const earlier = values[name];
  if (Array.isArray(earlier)) earlier.push(value);
  else values[name] = earlier === undefined ? value : [earlier, value];
}

/** Counts the separators and stops at the limit, so a refusal costs no parsing. */
function hasTooManyFields(body: Buffer): boolean {
  let position = -1;
  for (let separators = 0; separators < MAX_FIELDS; separators += 1) {
    position = body.indexOf("&", position + 1);
    if (position === -1) return false;
  }
  return true;
}

async function readUrlEncoded(request: Request): Promise<SubmittedForm> {
  const body = await readBody(request);
  if (hasTooManyFields(body)) throw tooManyFields();
  const values: FormValues = {};
  for (const [name, value] of new URLSearchParams(body.toString())) addValue(values, name, value);
  return { values, files: [] };
}

async function readMultipart(
  request: Request,
  type: string,
  acceptsFiles: boolean,
): Promise<SubmittedForm> {
  const parser = new Busboy({
    headers: { "content-type": type },
    limits: { fileSize: MAX_FILE_BYTES, fieldSize: MAX_BODY_BYTES + 1, parts: MAX_FIELDS },
  });
  const values: FormValues = {};
  const parts = new FileParts();
  let textBytes = 0;
  let refusal: DomainError | undefined;

  parser.on("partsLimit", () => (refusal ??= tooManyFields()));
  parser.on("field", (name: string | undefined = "", value) => {
    textBytes += Buffer.byteLength(name) + Buffer.byteLength(value);
    if (textBytes > MAX_BODY_BYTES) refusal ??= bodyTooLarge(MAX_BODY_BYTES);
    else addValue(values, name, value);
  });
  parser.on("file", (field, stream, name, _encoding, contentType) => {
    // The parser reports the same fault, and that is where it is answered.
    stream.on("error", () => undefined);
    // A file input left empty still sends a part, without a name.
    if (acceptsFiles && name) parts.receive({ field, name, contentType }, stream);
    else stream.resume();
  });

  /** What follows a refusal is read, but not parsed. */
  async function* chunksToParse(): AsyncGenerator<Uint8Array> {
    const limit = acceptsFiles ? MAX_UPLOAD_BYTES : MAX_BODY_BYTES;
    for await (const chunk of limitedChunks(request, limit)) if (!refusal) yield chunk;
    if (refusal) throw refusal;
  }

  try {
    await pipeline(chunksToParse(), parser);
    if (refusal) throw refusal;
    return { values, ...(await parts.finish()) };
  } catch (error) {
    await parts.abandon();
    throw refusal ?? error;
  }
}

/** The caller must discard the form's files. */
export async function readForm(request: Request, acceptsFiles: boolean): Promise<SubmittedForm> {
  const type = request.headers.get("Content-Type") ?? "";
  try {
    return type.startsWith("multipart/form-data")
      ? await readMultipart(request, type, acceptsFiles)
      : await readUrlEncoded(request);
  } catch (error) {
    if (error instanceof DomainError) throw error;
    throw new DomainError("The form did not arrive whole. Please send it again.");
  }
}
