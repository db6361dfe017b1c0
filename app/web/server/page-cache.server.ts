import { createHash } from "node:crypto";
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import zlib from "node:zlib";
import { LRUCache } from "lru-cache";
import { catalog } from "~/domain/catalog/store.server";
import { publishedSite } from "~/domain/pages/store.server";
import { isGlobalTestMode } from "~/domain/settings/store.server";
import { MINUTE_MS } from "~/platform/clock";
import { brotli, type Encoding, encodingFor } from "./compression.server";
import { withoutIdleQuery } from "./page-query.server";
import { opensFormFromPage } from "./referrer.server";

/** Set by the edge on a request whose answer may be kept, and blanked on every other. */
const EDITION_HEADER = "x-hourbank-edition";

interface CachedPage {
  etag: string;
  headers: OutgoingHttpHeaders;
  bodies: Record<Encoding, Buffer>;
}

const pages = new LRUCache<string, CachedPage>({
  maxSize: 8 * 1024 * 1024,
  sizeCalculation: ({ bodies }) =>
    Object.values(bodies).reduce((sum, body) => sum + body.length, 0),
  // For the little that depends on the date.
  ttl: 10 * MINUTE_MS,
});

let edition = { number: 0, site: publishedSite(), catalog: catalog(), testMode: false };

/** A change of the site (its pages or settings), the catalogue or test mode begins a new edition. */
function currentEdition(): string {
  const testMode = isGlobalTestMode();
  if (
    edition.site !== publishedSite() ||
    edition.catalog !== catalog() ||
    edition.testMode !== testMode
  ) {
    edition = { number: edition.number + 1, site: publishedSite(), catalog: catalog(), testMode };
    pages.clear();
  }
  return String(edition.number);
}

/** A cookie of ours means a sign-in or a toast. */
function isAnonymous({ method, headers }: IncomingMessage): boolean {
  return method === "GET" && !headers.cookie?.includes("hourbank-");
}

function send(page: CachedPage, request: IncomingMessage, response: ServerResponse): void {
  if (request.headers["if-none-match"]?.includes(page.etag)) {
    response.writeHead(304, page.headers).end();
    return;
  }
  const encoding = encodingFor(request.headers["accept-encoding"]);
  const body = page.bodies[encoding];
  if (encoding !== "identity") response.setHeader("Content-Encoding", encoding);
  response.writeHead(200, { ...page.headers, "Content-Length": body.length }).end(body);
}

/** Answers the request if its page is in the cache, and says whether it did. */
export function serveCachedPage(request: IncomingMessage, response: ServerResponse): boolean {
  request.headers[EDITION_HEADER] = "";
  if (!isAnonymous(request)) return false;
  // Remix gets the bare path too, so that no visitor's query is in a page that others are sent.
  request.url = withoutIdleQuery(request.url ?? "");
  if (request.url.includes("?") || opensFormFromPage(request)) return false;

  request.headers[EDITION_HEADER] = currentEdition();
  const page = pages.get(request.url);
  if (page) send(page, request, response);
  return Boolean(page);
}

/** If so, the answer must not depend on who asks, or from where. */
export function mayBeCached(request: Request): boolean {
  return Boolean(request.headers.get(EDITION_HEADER));
}

function compress(html: string): CachedPage["bodies"] {
  const identity = Buffer.from(html);
  return { identity, gzip: zlib.gzipSync(identity), br: brotli(identity, 6) };
}

/**
 * Keeps a marketing page, if it was rendered for nobody in particular and its edition is still
 * current. `headers` then gets what lets browsers revalidate it.
 */
export function offerToCache(request: Request, html: string, headers: Headers): void {
  const isCurrent = request.headers.get(EDITION_HEADER) === currentEdition();
  if (!isCurrent || headers.has("Set-Cookie")) return;

  const etag = `W/"${createHash("sha256").update(html).digest("base64url").slice(0, 22)}"`;
  headers.set("ETag", etag);
  headers.set("Cache-Control", "no-cache");
  headers.set("Vary", "Accept-Encoding, Cookie");
  const page = { etag, headers: Object.fromEntries(headers), bodies: compress(html) };
  pages.set(new URL(request.url).pathname, page);
}
