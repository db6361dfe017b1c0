import type { IncomingHttpHeaders, RequestListener } from "node:http";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { fetchCalendar } from "~/domain/calendars/busy/fetch.server";
import { MAX_FILE_BYTES } from "~/domain/submissions/uploads";
import { loadEnv } from "~/platform/env.server";
import { isPublicAddress } from "~/platform/public-address";
import { serveCalendar } from "../support/calendar-server";

function allow(...hosts: string[]): void {
  loadEnv({ OUTBOUND_ALLOWED_HOSTS: hosts.join(",") });
}

async function serveAllowed(listener: RequestListener): Promise<string> {
  const { url, host } = await serveCalendar(listener);
  allow(host);
  return url;
}

function gzipped(bytes: Buffer): RequestListener {
  return (_request, response) => response.writeHead(200, { "Content-Encoding": "gzip" }).end(bytes);
}

test("only public addresses are allowed, however a private one is written", () => {
  const refused = `127.0.0.1 127.1 2130706433 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.1
    100.64.0.1 198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 ::ffff:10.0.0.1 ::ffff:7f00:1 ::7f00:1
    fe80::1 fec0::1 fdaa::3 64:ff9b::a00:1 2002:a00:1:: 2001::1 ff02::1 nonsense`.split(/\s+/);
  expect(refused.filter(isPublicAddress)).toEqual([]);
  const allowed = ["93.184.216.34", "172.32.0.1", "::ffff:93.184.216.34", "2606:2800:220:1::1"];
  expect(allowed.filter(isPublicAddress)).toEqual(allowed);
});

test.each(["127.0.0.1", "localhost"])(
  "%s is reached only on a port that is listed",
  async (name) => {
    const server = await serveCalendar((_request, response) => response.end("here"), name);
    const other = await serveCalendar((_request, response) => response.end(), name);
    allow(other.host);
    await expect(fetchCalendar(server.url)).rejects.toThrow(
      `private network, which is not allowed. To allow it, add ${server.host} to OUTBOUND_ALLOWED_HOSTS.`,
    );
    expect(server.connections).toBe(0);
    allow(server.host);
    expect(String((await fetchCalendar(server.url)).bytes)).toBe("here");
  },
);

test("a redirect is followed, and its target is checked like the first address", async () => {
  const target = await serveCalendar((_request, response) => response.end("moved"), "localhost");
  const first = await serveCalendar((_request, response) =>
    response.writeHead(302, { Location: target.url }).end(),
  );
  allow(first.host);
  await expect(fetchCalendar(first.url)).rejects.toThrow("private");
  expect([first.connections, target.connections]).toEqual([1, 0]);
  allow(first.host, target.host);
  expect(String((await fetchCalendar(first.url)).bytes)).toBe("moved");
});

test("the request looks like a browser's, takes gzip and names the copy in hand", async () => {
  const seen: IncomingHttpHeaders[] = [];
  const since = { etag: 'W/"7"', lastModified: "Mon, 08 Mar 2027 12:00:00 GMT" };
  const url = await serveAllowed(({ headers }, response) => {
    seen.push(headers);
    const reply = {
      "Content-Encoding": "gzip",
      ETag: since.etag,
      "Last-Modified": since.lastModified,
    };
    response.writeHead(seen.length === 1 ? 200 : 304, reply).end(gzipSync("packed"));
  });

  expect(await fetchCalendar(url)).toEqual({ bytes: Buffer.from("packed"), ...since });
  expect(await fetchCalendar(url, { since })).toBeNull();
  await expect(fetchCalendar(url)).rejects.toThrow("status 304");
  expect(seen[1]).toMatchObject({
    "user-agent": expect.stringMatching(/^Mozilla\/5\.0 \(.*Chrome\/\d+/),
    "accept-encoding": "gzip",
    "if-none-match": since.etag,
    "if-modified-since": since.lastModified,
  });
});

const TOO_LARGE = Buffer.alloc(MAX_FILE_BYTES + 1);

test.each<[string, RequestListener]>([
  ["more than 5 times", (_request, response) => response.writeHead(301, { Location: "/" }).end()],
  ["10 MB", (_request, response) => response.end(TOO_LARGE)],
  ["10 MB", gzipped(gzipSync(TOO_LARGE))],
  ["damaged gzip", gzipped(gzipSync("BEGIN:VCALENDAR").subarray(0, 15))],
])("the fetch gives up, saying %j (%#)", async (message, listener) => {
  await expect(fetchCalendar(await serveAllowed(listener))).rejects.toThrow(message);
});

test.each(["identity", "gzip"])("a reply in %s that never ends is given up", async (encoding) => {
  const url = await serveAllowed((_request, response) => {
    response.writeHead(200, { "Content-Encoding": encoding }).write(gzipSync("").subarray(0, 5));
  });
  await expect(fetchCalendar(url, { timeoutMs: 200 })).rejects.toThrow("did not arrive within");
});
