/** Requests to addresses that people type in, which must not lead into the server's own network. */
import { lookup } from "node:dns";
import http, { type IncomingMessage, type OutgoingHttpHeaders } from "node:http";
import https from "node:https";
import { isIP, type LookupFunction } from "node:net";
import { env, hostAndPort } from "./env.server";
import { isPublicAddress } from "./public-address";

/** Its message is for the user, and names no more of the address than its host and port. */
export class PrivateAddressError extends Error {
  constructor(url: URL) {
    super(
      `The address leads to a private network, which is not allowed. To allow it, add ${hostAndPort(url)} to OUTBOUND_ALLOWED_HOSTS.`,
    );
  }
}

export function isAllowedHost(url: URL): boolean {
  return env().OUTBOUND_ALLOWED_HOSTS.includes(hostAndPort(url));
}

/** What can be told without looking a name up: its host is a private address, and is not allowed. */
export function isPlainlyPrivate(url: URL): boolean {
  const host = url.hostname.replace(/^\[|\]$/g, "");
  return isIP(host) !== 0 && !isPublicAddress(host) && !isAllowedHost(url);
}

/** The socket connects to the very addresses that are checked, so a name cannot change in between. */
function publicLookup(url: URL): LookupFunction {
  return (hostname, options, done) => {
    lookup(hostname, { ...options, all: true }, (error, addresses) => {
      if (error) return done(error, []);
      const [first] = addresses;
      if (!first || !addresses.every(({ address }) => isPublicAddress(address))) {
        return done(new PrivateAddressError(url), []);
      }
      return options.all ? done(null, addresses) : done(null, first.address, first.family);
    });
  };
}

interface OutboundRequest {
  headers: OutgoingHttpHeaders;
  /** Makes it a POST. */
  body?: string;
  signal: AbortSignal;
}

/** One request on a connection of its own. It follows no redirect, and the caller ends the answer. */
export async function requestOutbound(
  url: URL,
  { headers, body, signal }: OutboundRequest,
): Promise<IncomingMessage> {
  // Node looks up no host that is already an address.
  if (isPlainlyPrivate(url)) throw new PrivateAddressError(url);
  const client = url.protocol === "https:" ? https : http;
  const options = {
    method: body === undefined ? "GET" : "POST",
    headers,
    lookup: isAllowedHost(url) ? lookup : publicLookup(url),
    agent: false,
    signal,
  };
  return new Promise((resolve, reject) => {
    client.request(url, options, resolve).on("error", reject).end(body);
  });
}
