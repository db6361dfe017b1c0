/** A lead's source travels in addresses and in the `Referer` header, so nothing is stored in the browser. */
import type { IncomingMessage, ServerResponse } from "node:http";
import { campaignTags, namesCampaign } from "~/domain/leads/source";
import { INTRO_CALL_PATH } from "~/domain/pages/addresses";
import { publishedSite } from "~/domain/pages/store.server";
import { DATA_PARAMETER } from "~/internals/remix/data-request.server";
import { withQuery } from "../shared/urls";
import { type HeaderReader, isOwnAddress } from "./same-origin.server";

/** The path as the site spells it. Null for a private page, whose address is never recorded. */
export function publicPath(path: string): string | null {
  // Not `//`, which as an address names a host.
  const page = path.toLowerCase().replace(/(?<=[^/])\/$/, "");
  return page === INTRO_CALL_PATH || publishedSite().paths.includes(page) ? page : null;
}

export interface ReferringPage {
  path: string;
  query: URLSearchParams;
}

/** The public page of this site from which a request was made. */
export function referringPage(header: HeaderReader): ReferringPage | null {
  const referrer = header("referer");
  if (!referrer || !isOwnAddress(referrer, header)) return null;
  const { pathname, searchParams } = new URL(referrer);
  const path = publicPath(pathname);
  return path ? { path, query: searchParams } : null;
}

function pageBefore({ headers }: IncomingMessage): ReferringPage | null {
  return referringPage((name) => headers[name]?.toString());
}

/** The contact form then names that page in a hidden field, which no cached copy could. */
export function opensFormFromPage(request: IncomingMessage): boolean {
  return request.url === "/contact" && pageBefore(request) !== null;
}

/**
 * A cached page's links cannot hold a visitor's campaign, so following one is answered with a
 * redirect that adds it. The cache ignores those parameters. Says whether it answered.
 */
export function carryCampaign(request: IncomingMessage, response: ServerResponse): boolean {
  const { method, url = "", headers } = request;
  if (method !== "GET" || !/utm_/i.test(headers.referer ?? "")) return false;
  const before = pageBefore(request);
  const [path = ""] = url.split("?");
  const query = new URLSearchParams(url.slice(path.length));
  if (!before || !publicPath(path) || query.has(DATA_PARAMETER)) return false;
  if (namesCampaign(query) || !namesCampaign(before.query)) return false;

  const Location = withQuery(url, campaignTags(before.query));
  response.writeHead(302, { Location, "Cache-Control": "no-store" }).end();
  return true;
}
