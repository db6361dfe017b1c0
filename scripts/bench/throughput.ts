import { buffer } from "node:stream/consumers";
import autocannon from "autocannon";
import type { Agency } from "./agency";
import { withServer } from "./helper-server";
import { heading, progress, result } from "./report";
import { BROWSER_HEADERS, open, type Target } from "./request";

const PAGES = ["/", "/services/custom-websites"];

/** Twenty connections, for some seconds or some requests. Every answer must be a success. */
export async function sendLoad(
  { url, cookie = "" }: Target,
  extent: { duration: number } | { amount: number },
): Promise<autocannon.Result> {
  const headers = { ...BROWSER_HEADERS, Cookie: cookie };
  const run = await autocannon({ url, connections: 20, headers, sampleInt: 10, ...extent });
  if (run.errors || run.non2xx) throw new Error(`${url} failed under load`);
  return run;
}

/** For five seconds, after one of warming up. */
export async function requestsPerSecond(target: Target): Promise<number> {
  await sendLoad(target, { duration: 1 });
  const run = await sendLoad(target, { duration: 5 });
  return Math.round(run["2xx"] / run.duration);
}

/** Any cookie of the site's bypasses the page cache. */
export const AFRESH_COOKIE = "hourbank-afresh=1";

export async function measureThroughput({ site }: Agency): Promise<void> {
  heading("Anonymous pages, requests a second");
  for (const path of PAGES) {
    progress(`Loading ${path}`);
    const url = site.url + path;
    const cached = await requestsPerSecond({ url });
    const afresh = await requestsPerSecond({ url, cookie: AFRESH_COOKIE });

    const sample = await open({ url });
    const BODY = (await buffer(sample)).toString("base64");
    const bare = await withServer(
      {
        args: ["scripts/bench/bare-server.js"],
        env: { BODY, HEADERS: JSON.stringify(sample.headers) },
      },
      (bareUrl) => requestsPerSecond({ url: bareUrl }),
    );

    const [share, gain] = [(100 * cached) / bare, cached / afresh];
    result(`${path} against node:http`, `${share.toFixed(0)}% (${cached} / ${bare})`, share >= 4);
    result(`${path} against afresh`, `${gain.toFixed(1)}× (${cached} / ${afresh})`, gain >= 2.5);
  }
}
