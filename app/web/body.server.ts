import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { Busboy } from "@fastify/busboy";
import { DomainError } from "~/domain/errors";
import { MAX_FILE_BYTES, MAX_FILES, type Upload } from "~/domain/uploads";
import type { FormValues } from "./messages";

const MEGABYTE = 1024 * 1024;
const MAX_BODY_BYTES = MEGABYTE;
/** Files past their limit are read and dropped up to here, so that what was typed survives. */
const MAX_UPLOAD_BYTES = 250 * MEGABYTE;
/** A browser shows no answer until it has sent everything, so some excess is read and dropped. */
const MAX_DRAINED_BYTES = 16 * MEGABYTE;

export interface SubmittedForm {
  values: FormValues;
  files: Upload[];
  /** Names a file that was dropped for passing a limit. */
  fileError?: DomainError;
}

function tooLarge(message: string, field?: string): DomainError {
  return new DomainError(message, { code: "too_large", field });
}

function bodyTooLarge(limit: number): DomainError {
  return tooLarge(`That is more than the ${limit / MEGABYTE} MB that can be sent at once.`);
}

/** Counts the bytes as they come, since a chunked body declares no length. */
async function* limitedChunks(request: Request, limit: number): AsyncGenerator<Uint8Array> {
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

/** Names are flat: the form library would read `a.b` as a path into an object. */
function addValue(values: FormValues, name: string, value: string): void {
  if (!/^[a-z_][\w-]*$/i.test(name) || name in Object.prototype) return;
  const earlier = values[name];
  if (Array.isArray(earlier)) earlier.push(value);
  else values[name] = earlier === undefined ? value : [earlier, value];
}

async function readMultipart(
  request: Request,
  type: string,
  limit: number,
): Promise<SubmittedForm> {
  const form: SubmittedForm = { values: {}, files: [] };
  const parser = new Busboy({
    headers: { "content-type": type },
    limits: { fileSize: MAX_FILE_BYTES, fieldSize: MAX_BODY_BYTES + 1, parts: 500 },
  });
  let textBytes = 0;
  let fileCount = 0;

  parser.on("field", (name, value) => {
    textBytes += Buffer.byteLength(value);
    if (textBytes <= MAX_BODY_BYTES) addValue(form.values, name, value);
  });
  parser.on("file", (field, stream, name, _encoding, contentType) => {
    // The parser reports the same fault, and that is where it is answered.
    stream.on("error", () => undefined);
    // A file input left empty still sends a part, without a name.
    if (name) fileCount += 1;
    if (name && fileCount > MAX_FILES) {
      form.fileError ??= tooLarge(`Send at most ${MAX_FILES} files at a time`, field);
    }
    if (!name || form.fileError) return void stream.resume();

    const chunks: Buffer[] = [];
    stream.on("data", (chunk: Buffer) => chunks.push(chunk));
    stream.on("limit", () => {
      form.fileError ??= tooLarge(`${name} is larger than the 10 MB limit`, field);
    });
    stream.on("end", () => form.files.push({ name, contentType, bytes: Buffer.concat(chunks) }));
  });

  await pipeline(Readable.from(limitedChunks(request, limit)), parser);
  if (textBytes > MAX_BODY_BYTES) throw bodyTooLarge(MAX_BODY_BYTES);
  return form;
}

export async function readForm(request: Request, acceptsFiles: boolean): Promise<SubmittedForm> {
  const type = request.headers.get("Content-Type") ?? "";
  if (type.startsWith("multipart/form-data")) {
    try {
      return await readMultipart(request, type, acceptsFiles ? MAX_UPLOAD_BYTES : MAX_BODY_BYTES);
    } catch (error) {
      if (error instanceof DomainError) throw error;
      throw new DomainError("The form did not arrive whole. Please send it again.");
    }
  }

  const values: FormValues = {};
  const body = await readBody(request);
  for (const [name, value] of new URLSearchParams(body.toString())) addValue(values, name, value);
  return { values, files: [] };
}
