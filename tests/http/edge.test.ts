import { createHash } from "node:crypto";
import { once } from "node:events";
import net from "node:net";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { configure, makeClient, PASSWORD } from "../../sandbox/samples/factories";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { type Site, startSite } from "../../sandbox/site/site";
import { waitFor } from "../../sandbox/site/wait";

let site: Site;
beforeAll(async () => void (site = await startSite()));
afterAll(() => site.close());

async function connect(): Promise<net.Socket> {
  const socket = net.connect(Number(site.env.PORT), "127.0.0.1");
  await once(socket, "connect");
  return socket;
}

/** Resolves once the server has the request's head and is waiting for its body. */
async function beginPost(path: string, length: number): Promise<net.Socket> {
  const socket = await connect();
  const head = [
    `POST ${path} HTTP/1.1`,
    "Host: 127.0.0.1",
    "Content-Type: application/x-www-form-urlencoded",
    `Content-Length: ${length}`,
    "Expect: 100-continue",
  ];
  socket.write(`${head.join("\r\n")}\r\n\r\n`);
  await once(socket, "data");
  return socket.pause();
}

async function policyOf(path: string): Promise<string> {
  return (await fetch(site.url + path)).headers.get("Content-Security-Policy") ?? "";
}

test.each(["/", "/admin/login", "/no-such-page"])(
  "%s may run its own scripts only",
  async (path) => {
    const response = await fetch(site.url + path);
    const scripts = (await response.text()).matchAll(
      /<script(?![^>]*ld\+json)[^>]*>(.*?)<\/script>/gs,
    );
    const hashes = [...scripts].map(
      ([, code]) => `'sha256-${createHash("sha256").update(code!).digest("base64")}'`,
    );
    const directives = response.headers.get("Content-Security-Policy")?.split("; ");
    expect(directives).toContain(`script-src 'self' ${hashes.join(" ")}`);
    expect(directives).toContain(
      `form-action 'self' https://checkout.stripe.com ${site.stripe.url}`,
    );
    expect(directives).toContain("frame-ancestors 'none'");
  },
);

test("Calendly is allowed only while it is on", async () => {
  expect(await policyOf("/admin/login")).not.toContain("calendly");
  await configure("calendly", { enabled: true });
  expect(await policyOf("/login")).toMatch(/frame-src[^;]*calendly/);
});

test("pages, data and static files carry the security headers", async () => {
  for (const path of ["/", "/healthz", "/favicon.svg"]) {
    const { headers } = await fetch(site.url + path);
    expect(headers.get("X-Content-Type-Options")).toBe("nosniff");
    expect(headers.get("X-Frame-Options")).toBe("DENY");
    expect(headers.get("Referrer-Policy")).toBe("same-origin");
    expect(headers.has("Strict-Transport-Security")).toBe(false);
  }
});

test("a form from another site gets a 403 that says why, and signs nobody in", async () => {
  const credentials = { email: (await makeClient()).email, password: PASSWORD };
  const foreign: Record<string, string>[] = [
    { Origin: "https://other.example" },
    { Origin: "null" },
    { Origin: "not an address" },
    { Origin: "https://other.example", "X-Forwarded-Host": "other.example" },
    { Origin: "https://other.example", "X-Hourbank-Origin": site.url },
  ];
  for (const headers of foreign) {
    const response = await new HttpClient(site).post("/admin/login", credentials, headers);
    expect(response.status).toBe(403);
    expect(response.headers.getSetCookie()).toEqual([]);
    expect(await textOf(response)).toContain("sent from another site");
  }
  const own = await new HttpClient(site).post("/admin/login", credentials, { Origin: site.url });
  expect(own.status).toBe(303);
});

test.each(["a b:c", "localhost/contact?"])("the malformed Host %s is a 400", async (host) => {
  const socket = await connect();
  socket.write(`GET / HTTP/1.1\r\nHost: ${host}\r\nConnection: close\r\n\r\n`);
  expect(await text(socket)).toMatch(/^HTTP\/1.1 400/);
});

test("the log holds no query string, even of a request that is abandoned", async () => {
  await fetch(`${site.url}/verify-email?token=first-secret`);
  const abandoned = await beginPost("/set-password?token=second-secret", 100);
  await fetch(`${site.url}/healthz`);
  abandoned.resetAndDestroy();
  await waitFor("the log", () => site.server.output().includes("POST /set-password"));
  expect(site.server.output()).toContain("GET /verify-email");
  expect(site.server.output()).not.toMatch(/first-secret|second-secret/);
  expect(site.server.output()).not.toContain(PASSWORD);
});

test("SIGTERM ends open streams and finishes the request under way", async () => {
  const user = await makeClient();
  const stream = await (await HttpClient.signedIn(site, user)).fetch("/live");
  const body = new URLSearchParams({ email: user.email, password: PASSWORD }).toString();
  const underWay = await beginPost("/admin/login", body.length);

  const exit = site.server.stop("SIGTERM");
  expect(await stream.text()).toContain("retry:");
  underWay.write(body);
  expect(await text(underWay)).toMatch(/^HTTP\/1.1 303/);
  expect(await exit).toBe(0);
  expect(site.server.output()).not.toContain("work under way");
});

test("SIGTERM does not wait for a request that never ends", async () => {
  await site.restart();
  const stuck = await beginPost("/admin/login", 100);
  expect(await site.server.stop("SIGTERM")).toBe(0);
  expect(site.server.output()).toContain("stopped with work under way");
  stuck.destroy();
});
