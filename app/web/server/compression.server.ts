/** Where remix-serve's one level of Brotli is too slow, or too weak. It compresses all the rest. */
import fs from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import path from "node:path";
import zlib from "node:zlib";
import { packageRoot } from "~/platform/paths.server";

export type Encoding = "br" | "gzip" | "identity";

/** A third of the work of remix-serve's level, for a page that is 4% larger. */
const QUALITY_FOR_ONE_READER = 3;
const BUILT_FILE = /^\/assets\/[\w-]+\.(js|css)$/;
const TYPES: Record<string, string> = {
  js: "application/javascript; charset=UTF-8",
  css: "text/css; charset=UTF-8",
};

/** The best that an `Accept-Encoding` header allows. */
export function encodingFor(header: string | null | undefined): Encoding {
  const accepted = (header ?? "")
    .split(",")
    .filter((entry) => !/;\s*q=0(\.0*)?\s*$/.test(entry))
    .map((entry) => entry.split(";")[0]?.trim());
  return (["br", "gzip"] as const).find((name) => accepted.includes(name)) ?? "identity";
}

export function brotli(content: Buffer | string, quality: number): Buffer<ArrayBuffer> {
  const params = { [zlib.constants.BROTLI_PARAM_QUALITY]: quality };
  return zlib.brotliCompressSync(content, { params });
}

/** The body for a page that was rendered for this request. `headers` gets what describes it. */
export function compressedPage(request: Request, html: string, headers: Headers): BodyInit {
  if (encodingFor(request.headers.get("Accept-Encoding")) !== "br") return html;
  const body = brotli(html, QUALITY_FOR_ONE_READER);
  headers.set("Content-Encoding", "br");
  headers.set("Content-Length", String(body.length));
  return body;
}

/** Points a request for a script or stylesheet at the build's compressed copy, if it made one. */
export function preferCompressedCopy(request: IncomingMessage, response: ServerResponse): void {
  const [, extension = ""] = BUILT_FILE.exec(request.url ?? "") ?? [];
  const type = TYPES[extension];
  if (!type || request.method !== "GET" || request.headers.range) return;
  if (encodingFor(request.headers["accept-encoding"]) !== "br") return;
  const copy = `${request.url}.br`;
  if (!fs.existsSync(path.join(packageRoot(), "build/client", copy))) return;
  request.url = copy;
  response.setHeader("Content-Type", type);
  response.setHeader("Content-Encoding", "br");
}
