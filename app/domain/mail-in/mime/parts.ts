/** Splits a message into its headers, its text and its files, without holding a file in memory. */
import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { Readable } from "node:stream";
import {
  type AddressObject,
  type AttachmentStream,
  type HeaderLines,
  type Headers,
  MailParser,
  type MessageText,
} from "mailparser";
import { MAX_FILE_BYTES, safeFileName } from "../../submissions/uploads";
import { MailHeaders } from "./headers";
import { MAX_HTML_LENGTH } from "./html";
import { type MailFile, UnreadableMail } from "./message";

const MAX_PARTS = 200;
const EDGE_BYTES = 64 * 1024;
/** The parser holds all text in memory, several times over. */
export const MAX_TEXT_BYTES = 8 * 1024 * 1024;
/** What a byte of a file takes in base64, with its line ends. */
const ENCODED_SIZE = 1.4;

/** How much more of the message may be read. Files give back what they took. */
interface Allowance {
  leftBytes: number;
  ranOut: boolean;
}

export interface Part extends MailFile {
  contentType: string;
  /** For an image that the HTML shows. */
  contentId: string | undefined;
}

export interface Parts {
  headers: MailHeaders;
  from: AddressObject | undefined;
  to: AddressObject[];
  subject: string;
  text: string;
  html: string;
  files: Part[];
  isCutShort: boolean;
}

/** A file's first bytes, or with a negative `position` its last. */
export async function edgeOf(file: string, position: 0 | -1): Promise<Buffer> {
  const handle = await fs.open(file);
  try {
    const start = position === 0 ? 0 : Math.max(0, (await handle.stat()).size - EDGE_BYTES);
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(EDGE_BYTES), 0, EDGE_BYTES, start);
    return buffer.subarray(0, bytesRead);
  } finally {
    await handle.close();
  }
}

function nameOf({ filename, contentType }: AttachmentStream): string {
  if (filename) return safeFileName(filename);
  if (contentType === "message/rfc822") return "message.eml";
  return safeFileName(contentType.replace("/", "."));
}

/** Counts the whole part, but stops writing at the limit. */
async function savePart(
  part: AttachmentStream,
  folder: string,
  allowance: Allowance,
): Promise<Part> {
  const target = path.join(folder, randomUUID());
  const file = await fs.open(target, "ax", 0o600);
  let sizeBytes = 0;
  try {
    for await (const chunk of part.content as AsyncIterable<Buffer>) {
      sizeBytes += chunk.length;
      allowance.leftBytes += chunk.length * ENCODED_SIZE;
      if (sizeBytes <= MAX_FILE_BYTES) await file.appendFile(chunk);
    }
  } finally {
    await file.close();
  }
  part.release?.();
  const { contentType, cid, related } = part;
  const contentId = related ? cid : undefined;
  return { name: nameOf(part), path: target, sizeBytes, contentType, contentId };
}

async function lacksItsEnd(file: string, headers: Headers): Promise<boolean> {
  const type = headers.get("content-type") as { value: string; params: Record<string, string> };
  if (!type?.value?.toLowerCase().startsWith("multipart/")) return false;
  return !(await edgeOf(file, -1)).includes(`--${type.params.boundary}--`);
}

async function* withLineFeeds(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let carried = "";
  for await (const chunk of chunks) {
    const text = carried + chunk.toString("latin1");
    // The next chunk may hold the rest of this line's end.
    carried = /\r{1,2}$/.exec(text.slice(-2))?.[0] ?? "";
    const settled = text.slice(0, text.length - carried.length);
    yield Buffer.from(settled.replace(/\r{1,2}\n|\r/g, "\n"), "latin1");
  }
}

async function* within(
  allowance: Allowance,
  chunks: AsyncIterable<Buffer>,
): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    allowance.leftBytes -= chunk.length;
    allowance.ranOut = allowance.leftBytes < 0;
    if (allowance.ranOut) return;
    yield chunk;
  }
}

/** The parser takes a blank first line for the end of the headers, and ends no line at a lone CR. */
async function openForParser(file: string): Promise<AsyncIterable<Buffer>> {
  const opening = (await edgeOf(file, 0)).toString();
  const headersOn = opening.trimStart();
  const start = Buffer.byteLength(opening.slice(0, opening.length - headersOn.length));
  const source = createReadStream(file, { start });
  const firstBlankLine = /\n\r?\n|\r\r/.exec(headersOn)?.[0];
  return firstBlankLine === "\r\r" ? withLineFeeds(source) : source;
}

export async function splitMessage(file: string, folder: string): Promise<Parts> {
  const limits = { maxHtmlLengthToParse: MAX_HTML_LENGTH, maxChildNodes: MAX_PARTS };
  const parser = new MailParser({ ...limits, skipTextToHtml: true, skipImageLinks: true });
  let headers: Headers = new Map();
  let lines: HeaderLines = [];
  parser.on("headers", (parsed: Headers) => (headers = parsed));
  parser.on("headerLines", (raw: HeaderLines) => (lines = raw));
  const allowance = { leftBytes: MAX_TEXT_BYTES, ranOut: false };
  const source = Readable.from(within(allowance, await openForParser(file)));
  source.on("error", (error) => parser.destroy(error)).pipe(parser);

  const files: Part[] = [];
  let body: Partial<MessageText> = {};
  try {
    for await (const part of parser as AsyncIterable<AttachmentStream | MessageText>) {
      if (part.type === "text") body = part;
      else files.push(await savePart(part, folder, allowance));
    }
  } catch (error) {
    // A fault of the disk is no fault of the message.
    if (error instanceof Error && "syscall" in error) throw error;
    throw new UnreadableMail(String(error));
  } finally {
    source.destroy();
  }
  return {
    headers: new MailHeaders(lines),
    from: headers.get("from") as AddressObject | undefined,
    to: [(headers.get("to") as AddressObject | AddressObject[] | undefined) ?? []].flat(),
    subject: String(headers.get("subject") ?? ""),
    text: body.text ?? "",
    html: typeof body.html === "string" ? body.html : "",
    files,
    isCutShort: allowance.ranOut || (await lacksItsEnd(file, headers)),
  };
}
