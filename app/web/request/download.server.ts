import { setImmediate as nextTurn } from "node:timers/promises";
import contentDisposition from "content-disposition";

type Chunks = AsyncIterable<string | Uint8Array>;

export const CSV_TYPE = "text/csv; charset=utf-8";

function streamOf(chunks: Chunks): ReadableStream<Uint8Array> {
  const iterator = chunks[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      // SQLite answers without yielding, so a long export would keep other requests waiting.
      await nextTurn();
      const { done, value } = await iterator.next();
      if (done) controller.close();
      else controller.enqueue(typeof value === "string" ? Buffer.from(value) : value);
    },
    async cancel() {
      await iterator.return?.();
    },
  });
}

/** A file that the browser saves and never runs as a page. */
export function download(fileName: string, type: string, body: string | Buffer | Chunks): Response {
  const isWhole = typeof body === "string" || Buffer.isBuffer(body);
  return new Response(isWhole ? new Uint8Array(Buffer.from(body)) : streamOf(body), {
    headers: {
      "Content-Type": type,
      "Content-Disposition": contentDisposition(fileName, {
        fallback: fileName.replace(/[^\x20-\x7e]/g, "_"),
      }),
    },
  });
}
