/** Uploaded images, and the files that follow the brand. They are served before Remix, with no route. */
import { createHash } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { LRUCache } from "lru-cache";
import { brandFile, brandQuery, type ReadFile } from "~/domain/brand/files.server";
import { readImageFile } from "~/domain/images/store.server";
import { safeFileType } from "~/domain/tickets/file-type";
import { MINUTE_MS } from "~/platform/clock";
import { log } from "~/platform/log.server";

interface Asset {
  /** Names this very content. */
  key: string;
  read: ReadFile;
  /** Whether the address that was asked for will never give anything else. */
  isFixed: boolean;
}

const IMAGE_PATH = /^\/images\/([\w-]{1,40})\/([\w.]{1,20})$/;

/** Requests that come together share one read. */
const recent = new LRUCache<string, Buffer, ReadFile>({
  maxSize: 4 * 1024 * 1024,
  sizeCalculation: (content) => content.length || 1,
  // So that a removed image does not stay on.
  ttl: 10 * MINUTE_MS,
  ignoreFetchAbort: true,
  fetchMethod: async (_key, _stale, { context: read }) => (await read()) ?? undefined,
});

function assetAt(target: string): Asset | undefined {
  const [pathname = ""] = target.split("?", 1);
  const [, id, name] = IMAGE_PATH.exec(pathname) ?? [];
  if (id && name) return { key: pathname, read: () => readImageFile(id, name), isFixed: true };

  const read = brandFile(pathname);
  const key = pathname + brandQuery();
  return read && { key, read, isFixed: target === key && key !== pathname };
}

/** By content where it can be, since `/share.png` may hold a JPEG. */
function typeOf(key: string, content: Buffer): string {
  if (key.includes(".svg")) return "image/svg+xml";
  return key.includes(".ico") ? "image/x-icon" : safeFileType(content);
}

async function send(
  asset: Asset,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { key, read, isFixed } = asset;
  const content = await recent.fetch(key, { context: read });
  if (!content) {
    response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found");
    return;
  }
  const etag = `"${createHash("sha256").update(key).digest("base64url").slice(0, 22)}"`;
  response.setHeader("ETag", etag);
  response.setHeader("Cache-Control", isFixed ? "public, max-age=31536000, immutable" : "no-cache");
  if (request.headers["if-none-match"]?.includes(etag)) {
    response.writeHead(304).end();
    return;
  }
  const headers = { "Content-Type": typeOf(key, content), "Content-Length": content.length };
  response.writeHead(200, headers).end(content);
}

/** Says whether the request is for such a file, and if so answers it. */
export function serveAsset(request: IncomingMessage, response: ServerResponse): boolean {
  if (request.method !== "GET" && request.method !== "HEAD") return false;
  const asset = assetAt(request.url ?? "");
  if (!asset) return false;
  send(asset, request, response).catch((error: unknown) => {
    log.error({ err: error, path: asset.key }, "request failed");
    response.writeHead(500).end();
  });
  return true;
}
