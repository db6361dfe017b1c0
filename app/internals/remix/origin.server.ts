import type { IncomingMessage } from "node:http";

/** Where `Origin` is moved, replacing anything that the client sent under this name. */
export const ORIGIN_HEADER = "x-hourbank-origin";

/** Remix's own check answers a foreign Origin with 500, and fails behind some proxies. */
export function leaveOriginToGate({ headers }: IncomingMessage): void {
  headers[ORIGIN_HEADER] = headers.origin;
  delete headers.origin;
  delete headers["x-forwarded-host"];
}
