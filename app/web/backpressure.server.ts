import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";

const CONNECTION_HEADER = "x-hourbank-connection";

const ids = new WeakMap<Socket, string>();
const sockets = new Map<string, Socket>();
let connectionCount = 0;

function register(socket: Socket): string {
  connectionCount += 1;
  const id = String(connectionCount);
  ids.set(socket, id);
  sockets.set(id, socket);
  socket.once("close", () => sockets.delete(id));
  return id;
}

/** Stamps a request with its connection, which a loader has no other way to reach. */
export function noteConnection({ socket, headers }: IncomingMessage): void {
  headers[CONNECTION_HEADER] = ids.get(socket) ?? register(socket);
}

/**
 * Remix writes a streamed body as fast as it is made, and goes on after the browser has left.
 * This makes a long download wait for a slow reader, and end with the request.
 */
export async function* pacedTo<Chunk>(
  { headers, signal }: Request,
  chunks: AsyncIterable<Chunk>,
): AsyncGenerator<Chunk> {
  const socket = sockets.get(headers.get(CONNECTION_HEADER) ?? "");
  for await (const chunk of chunks) {
    yield chunk;
    // The wait fails only when the connection does.
    if (socket?.writableNeedDrain) await once(socket, "drain", { signal }).catch(() => undefined);
    if (signal.aborted) return;
  }
}
