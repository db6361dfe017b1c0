import type { IncomingMessage } from "node:http";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { SECOND_MS } from "~/platform/clock";
import { PrivateAddressError, requestOutbound } from "~/platform/outbound.server";
import { DomainError } from "../../basics/errors";
import { MAX_FILE_BYTES } from "../../submissions/uploads";

/** What a server said of the copy that it sent, by which it can later say that nothing changed. */
export interface Validators {
  etag: string | null;
  lastModified: string | null;
}

export interface Download extends Validators {
  bytes: Buffer;
}

interface FetchOptions {
  /** Those of the copy in hand. */
  since?: Validators;
  /** For the whole download, redirects included. */
  timeoutMs?: number;
}

const TIMEOUT_MS = 15 * SECOND_MS;
const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
const HEADERS = {
  Accept: "text/calendar, */*;q=0.5",
  "Accept-Encoding": "gzip",
  // Microsoft 365 answers only what looks like a browser that Outlook supports.
  "User-Agent":
    "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/139.0.0.0 Safari/537.36 Hourbank",
};

function unpacked(response: IncomingMessage): Readable {
  if (!/gzip/i.test(response.headers["content-encoding"] ?? "")) return response;
  // A failure of either stream ends both, and reaches whoever reads the second.
  return pipeline(response, createGunzip(), () => {});
}

async function readLimited(response: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of unpacked(response) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) throw new DomainError("The calendar is over the 10 MB limit.");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function follow(
  address: string,
  since: Validators | undefined,
  signal: AbortSignal,
): Promise<Download | null> {
  const conditions = {
    ...(since?.etag ? { "If-None-Match": since.etag } : {}),
    ...(since?.lastModified ? { "If-Modified-Since": since.lastModified } : {}),
  };
  let url = new URL(address);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects += 1) {
    if (url.protocol !== "https:" && url.protocol !== "http:") {
      throw new DomainError("The address does not lead to a web page.");
    }
    const response = await requestOutbound(url, { headers: { ...HEADERS, ...conditions }, signal });
    const { statusCode = 0, headers } = response;
    if (statusCode === 200) {
      const { etag = null, "last-modified": lastModified = null } = headers;
      return { bytes: await readLimited(response), etag, lastModified };
    }
    response.destroy();
    if (statusCode === 304 && (since?.etag || since?.lastModified)) return null;
    if (!REDIRECTS.includes(statusCode) || !headers.location) {
      throw new DomainError(`The calendar's server answered with status ${statusCode}.`);
    }
    url = new URL(headers.location, url);
  }
  throw new DomainError(`The address redirects more than ${MAX_REDIRECTS} times.`);
}

/**
 * Downloads a calendar, or gives null if it has not changed since the copy in hand. No message
 * repeats more of the address than its host, since the rest is a secret.
 */
export function fetchCalendar(address: string): Promise<Download>;
export function fetchCalendar(address: string, options: FetchOptions): Promise<Download | null>;
export async function fetchCalendar(
  address: string,
  { since, timeoutMs = TIMEOUT_MS }: FetchOptions = {},
): Promise<Download | null> {
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    return await follow(address, since, signal);
  } catch (error) {
    if (error instanceof DomainError) throw error;
    if (error instanceof PrivateAddressError) throw new DomainError(error.message);
    if (signal.aborted) {
      throw new DomainError(`The calendar did not arrive within ${timeoutMs / SECOND_MS} seconds.`);
    }
    const { code = "unknown error" } = error as NodeJS.ErrnoException;
    if (code.startsWith("Z_"))
      throw new DomainError("The calendar's server sent damaged gzip data.");
    throw new DomainError(`The calendar's server could not be reached (${code}).`);
  }
}
