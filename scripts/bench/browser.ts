import zlib from "node:zlib";
import { type Browser, chromium } from "@playwright/test";
import lighthouse from "lighthouse";
import { chromiumOnPath } from "../../sandbox/site/chromium";
import { freePort } from "../../sandbox/site/server";
import type { Agency } from "./agency";
import { heading, percentile, progress, result } from "./report";

const PAGES = ["/", "/services/custom-websites", "/consult", "/contact"];
const TARGETS = { performance: 97, accessibility: 100, "best-practices": 100, seo: 100 };
const LIGHTHOUSE_RUNS = 3;

async function gzippedScriptBytes(browser: Browser, url: string): Promise<number> {
  const page = await browser.newPage();
  const scripts: Promise<Buffer>[] = [];
  page.on("response", (response) => {
    if (response.url().endsWith(".js")) scripts.push(response.body());
  });
  await page.goto(url, { waitUntil: "networkidle" });
  const bodies = await Promise.all(scripts);
  await page.close();
  return bodies.reduce((total, body) => total + zlib.gzipSync(body).length, 0);
}

async function measurePage(url: string, port: number): Promise<void> {
  const { pathname } = new URL(url);
  const runs = [];
  for (let run = 1; run <= LIGHTHOUSE_RUNS; run += 1) {
    progress(`Lighthouse on ${pathname}, run ${run}`);
    runs.push(await lighthouse(url, { port, logLevel: "error" }));
  }
  for (const [category, target] of Object.entries(TARGETS)) {
    const scores = runs.map((run) => Math.round((run?.lhr.categories[category]?.score ?? 0) * 100));
    const median = percentile(scores, 0.5);
    result(`${pathname} ${category}`, `${median} (${scores.join(", ")})`, median >= target);
  }
}

export async function measureInBrowser({ site }: Agency): Promise<void> {
  heading("Script size, and Lighthouse mobile (median of three)");
  const port = await freePort();
  const args = [`--remote-debugging-port=${port}`];
  const browser = await chromium.launch({ executablePath: chromiumOnPath(), args });
  try {
    for (const path of PAGES) {
      const kilobytes = (await gzippedScriptBytes(browser, site.url + path)) / 1000;
      result(`${path} script, gzipped`, `${kilobytes.toFixed(1)} kB`, kilobytes <= 110);
      await measurePage(site.url + path, port);
    }
  } finally {
    await browser.close();
  }
}
