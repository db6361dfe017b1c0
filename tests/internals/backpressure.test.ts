import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { noteResponse, pacedTo } from "~/internals/remix/backpressure.server";
import { waitFor } from "../../sandbox/site/wait";

const CHUNK = Buffer.alloc(1024 * 1024);
const CHUNK_COUNT = 200;

test("a download waits for a reader who has stalled, and ends when they leave", async () => {
  let made = 0;
  let hasEnded = false;
  let mostBuffered = 0;
  async function* chunks(): AsyncGenerator<Buffer> {
    for (; made < CHUNK_COUNT; made += 1) yield await nextTurn(CHUNK);
  }

  // Writes as Remix does, without looking at what `write` returns.
  const server = http.createServer(async (incoming, response) => {
    noteResponse(incoming, response);
    const leaving = new AbortController();
    response.on("close", () => leaving.abort());
    const headers = incoming.headers as Record<string, string>;
    const request = new Request("http://127.0.0.1/", { headers, signal: leaving.signal });
    for await (const chunk of pacedTo(request, chunks())) {
      response.write(chunk);
      mostBuffered = Math.max(mostBuffered, response.writableLength);
    }
    hasEnded = true;
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");

  const reader = http.get({ host: "127.0.0.1", port: (server.address() as AddressInfo).port });
  await once(reader, "response");
  for (let turn = 0; turn < 2 * CHUNK_COUNT; turn += 1) await nextTurn();
  reader.destroy();
  await waitFor("the download to end", () => hasEnded);

  expect(made).toBeLessThan(CHUNK_COUNT / 2);
  expect(mostBuffered).toBeLessThan(2 * CHUNK.length);
});
