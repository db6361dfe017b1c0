import { json, type MetaDescriptor, redirect, type TypedResponse } from "@remix-run/node";
import { can } from "~/domain/access/permissions";
import type { Copy } from "~/domain/pages/schemas";
import type { Site } from "~/domain/pages/site.server";
import { movedTo, previewSite, publishedSite } from "~/domain/pages/store.server";
import { type Visit, widestPrincipal } from "../request/gate.server";
import { describeMissingPage } from "./seo.server";

/** What is published, or a draft for an owner who asks with `?preview=ID`. Nobody signed in is served from the cache. */
export async function siteFor({ user, url }: Pick<Visit, "user" | "url">): Promise<Site> {
  const id = user?.staffRole && url.searchParams.get("preview");
  if (!user || !id) return publishedSite();
  const actor = widestPrincipal(user, "site.manage");
  return can(actor, "site.manage") ? previewSite(actor, id) : publishedSite();
}

/** The address asked for, as the pages spell theirs. */
export function pagePath({ url }: Visit): string {
  return url.pathname.toLowerCase().replace(/(?<=.)\/$/, "");
}

/** Answers an address that has no page: with a redirect if its page has moved, and else with the 404. */
export function missingPage(
  visit: Visit,
  site: Site,
): TypedResponse<{ meta: MetaDescriptor[]; missing: Copy<"notFound"> }> {
  const moved = movedTo(pagePath(visit));
  // A browser must not remember it, since the page may move back.
  const headers = { "Cache-Control": "no-store" };
  if (moved) throw redirect(moved + visit.url.search, { status: 301, headers });
  return json({ meta: describeMissingPage(), missing: site.pages.notFound }, 404);
}
