import { asPerson, asStaff } from "~/domain/access/principal";
import type { Viewer } from "~/domain/accounts/sign-ins.server";
import { hearsOf } from "~/domain/events/audience";
import { onChange } from "~/platform/changes.server";
import { LIVE_HEARTBEAT_MS } from "../shared/messages";

/** A transaction announces each of its rows; the page needs to hear only once. */
const BATCH_MS = 100;

const openStreams = new Set<() => void>();

export function closeLiveStreams(): void {
  for (const close of openStreams) close();
}

/** Server-sent events that say only "something of yours changed". The page then asks its loaders. */
export function liveStream(user: Viewer, signal: AbortSignal): Response {
  const listeners = user.staffRole ? [asStaff(user), asPerson(user)] : [asPerson(user)];
  const encoder = new TextEncoder();
  const stream = new ReadableStream<Uint8Array>({
    start(controller) {
      const send = (text: string): void => controller.enqueue(encoder.encode(text));
      const heartbeat = setInterval(send, LIVE_HEARTBEAT_MS, "event: heartbeat\ndata: alive\n\n");
      let batch: NodeJS.Timeout | undefined;

      const unsubscribe = onChange((change) => {
        if (!listeners.some((actor) => hearsOf(actor, change))) return;
        batch ??= setTimeout(() => {
          batch = undefined;
          send("data: changed\n\n");
        }, BATCH_MS);
      });

      function close(): void {
        if (!openStreams.delete(close)) return;
        unsubscribe();
        clearInterval(heartbeat);
        clearTimeout(batch);
        controller.close();
      }

      openStreams.add(close);
      signal.addEventListener("abort", close);
      send("retry: 1000\n\n");
      if (signal.aborted) close();
    },
  });
  return new Response(stream, {
    headers: {
      "Content-Type": "text/event-stream",
      // `no-transform` keeps compression from holding events back.
      "Cache-Control": "no-store, no-transform",
      "X-Accel-Buffering": "no",
    },
  });
}
