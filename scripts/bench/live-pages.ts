import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { waitFor } from "../../sandbox/site/wait";
import type { Agency } from "./agency";
import { formatMs, heading, result } from "./report";

const PAGE_COUNT = 500;

function openFiles({ site }: Agency): number {
  return fs.readdirSync(`/proc/${site.server.pid}/fd`).length;
}

async function openLivePage({ site, client }: Agency): Promise<http.IncomingMessage> {
  const headers = { Cookie: client.cookieHeader };
  const [stream] = await once(http.get(`${site.url}/live`, { agent: false, headers }), "response");
  return stream;
}

export async function measureLivePages(agency: Agency): Promise<void> {
  heading(`${PAGE_COUNT} open live pages`);
  const before = openFiles(agency);
  const streams = await Promise.all(Array.from({ length: PAGE_COUNT }, () => openLivePage(agency)));
  const told = new Set<http.IncomingMessage>();
  for (const stream of streams) {
    stream.on("data", (chunk) => String(chunk).includes("changed") && told.add(stream));
  }

  const started = performance.now();
  await agency.client.post("/consultant/settings", { intent: "billing", billingName: "Changed" });
  await waitFor("every page to hear", () => told.size === PAGE_COUNT, 10_000).catch(() => false);
  const elapsed = formatMs(performance.now() - started);
  result("Held, and told of a change", `${told.size} within ${elapsed}`, told.size === PAGE_COUNT);

  for (const stream of streams) stream.destroy();
  const leftOver = (): number => Math.max(0, openFiles(agency) - before);
  await waitFor("their release", () => leftOver() === 0, 10_000).catch(() => false);
  result("Released once closed", `${leftOver()} sockets left`, leftOver() === 0);
}
