import { subscribe } from "node:diagnostics_channel";
import type { IncomingMessage, ServerResponse } from "node:http";
import { PEER_HEADER } from "./client-address.server";

interface RequestStart {
  request: IncomingMessage & { originalUrl?: string };
  response: ServerResponse;
}

/** remix-serve has no hooks of its own, so requests are met as Node's server receives them. */
export function installEdge(): void {
  subscribe("http.server.request.start", (message) => {
    const { request, response } = message as RequestStart;
    request.headers[PEER_HEADER] = request.socket.remoteAddress;
    // The access log prints this, and a query string can hold a token.
    response.prependListener("finish", () => {
      request.originalUrl = request.originalUrl?.split("?")[0];
    });
  });
}
