import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { surviving } from "~/web/server/surviving.server";

test("a fault at the edge fails its own request, and the next is served", async () => {
  const edge = surviving(({ url }, response, next) => {
    if (url === "/late") response.writeHead(200);
    if (url !== "/") throw new Error("A bug");
    next();
  });
  const server = http.createServer((request, response) =>
    edge(request, response, () => response.end("Served")),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  expect((await fetch(`${url}/early`)).status).toBe(500);
  await expect(fetch(`${url}/late`)).rejects.toThrow("fetch failed");
  expect(await (await fetch(url)).text()).toBe("Served");
});
