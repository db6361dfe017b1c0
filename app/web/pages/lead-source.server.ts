/** How the contact form and the booking page learn where their visitor came from. */
import { redirect } from "@remix-run/node";
import { z } from "zod";
import { cleanLine } from "~/domain/basics/fields";
import { campaignOf, campaignTags, type LeadSource } from "~/domain/leads/source";
import type { Visit } from "../request/gate.server";
import { mayBeCached } from "../server/page-cache.server";
import { publicPath, type ReferringPage, referringPage } from "../server/referrer.server";
import { pathOf, withQuery } from "../shared/urls";

const FROM_PARAMETER = "from";

const addressField = z.unknown().transform(cleanLine);

/** The hidden fields of `SenderExtras`. Whatever they hold, they never fail a form. */
export const trailSchema = z.object({ cameFrom: addressField, landedOn: addressField });

export const TRAIL_FIELDS: string[] = Object.keys(trailSchema.shape);

function pageBefore({ request }: Visit): ReferringPage | null {
  return referringPage((name) => request.headers.get(name));
}

/** For a form's `cameFrom` field: the page before, with its campaign. */
export function addressBefore(visit: Visit): string | null {
  const before = mayBeCached(visit.request) ? null : pageBefore(visit);
  return before && withQuery(before.path, campaignTags(before.query));
}

/** For a page whose own links keep its query: moves the page before, with its campaign, into that. */
export function keepSourceInAddress(visit: Visit): void {
  const { url } = visit;
  const before = pageBefore(visit);
  if (!before || before.path === publicPath(url.pathname) || url.searchParams.has(FROM_PARAMETER))
    return;
  const tags = { ...campaignTags(before.query), ...campaignTags(url.searchParams) };
  throw redirect(withQuery(pathOf(url), { [FROM_PARAMETER]: before.path, ...tags }), {
    headers: { "Cache-Control": "no-store" },
  });
}

function queryOf(address: string): URLSearchParams {
  return new URLSearchParams(/\?([^#]*)/.exec(address)?.[1]);
}

/** Of a posted form. The nearest campaign counts, and only a page of the site can be its page. */
export function sourceOf(visit: Visit, trail: z.infer<typeof trailSchema>): LeadSource {
  const { url } = visit;
  const [pathBefore = ""] = (url.searchParams.get(FROM_PARAMETER) ?? trail.cameFrom).split("?");
  // A cached form posts to its bare path, so only the referrer has the address that it was opened at.
  const openedAt = pageBefore(visit)?.query ?? new URLSearchParams();
  return {
    sourcePath: publicPath(pathBefore) ?? publicPath(url.pathname),
    ...campaignOf([url.searchParams, openedAt, queryOf(trail.cameFrom), queryOf(trail.landedOn)]),
  };
}
