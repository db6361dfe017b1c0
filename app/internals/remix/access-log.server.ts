import type { IncomingMessage, ServerResponse } from "node:http";

/** The access log prints `originalUrl` when a request ends, and a query string can hold a token. */
export function hideQueryFromLog(request: IncomingMessage, response: ServerResponse): void {
  const { socket } = request;
  function hide(): void {
    socket.off("error", hide).off("close", hide);
    Object.assign(request, { originalUrl: request.url?.split("?")[0] });
  }
  response.prependListener("finish", hide);
  socket.prependListener("error", hide).prependListener("close", hide);
}
