import type { IncomingMessage, ServerResponse } from "node:http";

const RESPONSE_HEADER = "x-hourbank-response";
/** A reader who takes nothing for this long is cut off, which frees the file being sent. */
const STALL_LIMIT_MS = 5 * 60_000;

const responses = new Map<string, ServerResponse>();
let responseCount = 0;

/** Stamps a request with its response, which a loader has no other way to reach. */
export function noteResponse(request: IncomingMessage, response: ServerResponse): void {
  responseCount += 1;
  const id = String(responseCount);
  request.headers[RESPONSE_HEADER] = id;
  responses.set(id, response);
  // The request's event, since a response queued behind another is never told of a lost connection.
  request.once("close", () => responses.delete(id));
}

function drainedOrClosed(response: ServerResponse): Promise<void> {
  const { socket } = response.req;
  return new Promise((resolve) => {
    function proceed(): void {
      response.off("drain", proceed);
      socket.off("close", proceed);
      resolve();
    }
    response.on("drain", proceed);
    socket.on("close", proceed);
  });
}

/**
 * Remix writes a streamed body as fast as it is made, and goes on after the browser has left.
 * This makes a long download wait for a slow reader, and end with the request.
 */
export async function* pacedTo<Chunk>(
  { headers, method, signal }: Request,
  chunks: AsyncIterable<Chunk>,
): AsyncGenerator<Chunk> {
  const response = responses.get(headers.get(RESPONSE_HEADER) ?? "");
  const hasLeft = (): boolean => signal.aborted || Boolean(response?.req.socket.destroyed);
  if (response) {
    response.setTimeout(STALL_LIMIT_MS);
    // The compressor would queue what the reader has not taken, beside megabytes of its own.
    response.req.headers["accept-encoding"] = "identity";
  }

  for await (const chunk of chunks) {
    // Remix drops the body of such an answer without closing it.
    if (method === "HEAD") return;
    yield chunk;
    if (response?.writableNeedDrain && !hasLeft()) await drainedOrClosed(response);
    if (hasLeft()) return;
  }
}
