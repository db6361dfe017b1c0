import { lookup } from "node:dns";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { isIP, type LookupFunction } from "node:net";
import { SECOND_MS } from "~/platform/clock";
import { DomainError } from "../../errors";
import { MAX_FILE_BYTES } from "../../uploads";
import { isPublicAddress } from "./addresses";

export interface FetchPolicy {
  allowsAddress: (address: string) => boolean;
  /** For the whole download, redirects included. */
  timeoutMs: number;
}

const PUBLIC_INTERNET: FetchPolicy = { allowsAddress: isPublicAddress, timeoutMs: 15 * SECOND_MS };
const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
const HEADERS = { Accept: "text/calendar, */*;q=0.5", "User-Agent": "Hourbank" };

function privateAddress(): DomainError {
  return new DomainError("The address leads to a private network, which is not allowed.");
}

/** The socket connects to the very addresses that are checked, so a name cannot change in between. */
function guardedLookup({ allowsAddress }: FetchPolicy): LookupFunction {
  return (hostname, options, done) => {
    lookup(hostname, { ...options, all: true }, (error, addresses) => {
      if (error) return done(error, []);
      const [first] = addresses;
      if (!first || !addresses.every(({ address }) => allowsAddress(address))) {
        return done(privateAddress(), []);
      }
      return options.all ? done(null, addresses) : done(null, first.address, first.family);
    });
  };
}

function request(url: URL, policy: FetchPolicy, signal: AbortSignal): Promise<IncomingMessage> {
  if (url.protocol !== "https:" && url.protocol !== "http:") {
    throw new DomainError("The address does not lead to a web page.");
  }
  // Node looks up no host that is already an address.
  const host = url.hostname.replace(/^\[|\]$/g, "");
  if (isIP(host) && !policy.allowsAddress(host)) throw privateAddress();

  const client = url.protocol === "https:" ? https : http;
  const options = { headers: HEADERS, lookup: guardedLookup(policy), agent: false, signal };
  return new Promise((resolve, reject) => client.get(url, options, resolve).on("error", reject));
}

async function readLimited(response: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) throw new DomainError("The calendar is over the 10 MB limit.");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function follow(address: string, policy: FetchPolicy, signal: AbortSignal): Promise<Buffer> {
  let url = new URL(address);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects += 1) {
    const response = await request(url, policy, signal);
    const { statusCode = 0, headers } = response;
    if (statusCode === 200) return readLimited(response);
    response.destroy();
    if (!REDIRECTS.includes(statusCode) || !headers.location) {
      throw new DomainError(`The calendar's server answered with status ${statusCode}.`);
    }
    url = new URL(headers.location, url);
  }
  throw new DomainError(`The address redirects more than ${MAX_REDIRECTS} times.`);
}

/** Downloads a calendar. No message repeats the address, which is a secret. */
export async function fetchCalendar(address: string, policy = PUBLIC_INTERNET): Promise<Buffer> {
  const signal = AbortSignal.timeout(policy.timeoutMs);
  try {
    return await follow(address, policy, signal);
  } catch (error) {
    if (error instanceof DomainError) throw error;
    if (signal.aborted) {
      const seconds = policy.timeoutMs / SECOND_MS;
      throw new DomainError(`The calendar did not arrive within ${seconds} seconds.`);
    }
    const { code = "unknown error" } = error as NodeJS.ErrnoException;
    throw new DomainError(`The calendar's server could not be reached (${code}).`);
  }
}
