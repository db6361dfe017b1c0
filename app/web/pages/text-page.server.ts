import { json, type MetaDescriptor, type TypedResponse } from "@remix-run/node";
import type { Copy } from "~/domain/pages/schemas";
import type { Site } from "~/domain/pages/site.server";
import { describePage } from "./seo.server";

export function textPage(
  site: Site,
  path: string,
  text: Copy<"terms">,
): TypedResponse<{ meta: MetaDescriptor[]; text: Copy<"terms"> }> {
  const hero = { headline: text.heading, lede: text.lede, image: "", imageAlt: "" };
  return json({ meta: describePage(site, { path, seo: text.seo, hero }), text });
}
