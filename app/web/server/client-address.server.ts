import { env } from "~/platform/env.server";

/** Set on every request from its socket, replacing anything that the client sent. */
export const PEER_HEADER = "x-hourbank-peer";

export function clientAddress(request: Request): string {
  const { CLIENT_IP_HEADER } = env();
  // In a list, only the last entry is the trusted proxy's own word.
  const forwarded = CLIENT_IP_HEADER && request.headers.get(CLIENT_IP_HEADER)?.split(",").at(-1);
  return forwarded?.trim() || request.headers.get(PEER_HEADER) || "unknown";
}
