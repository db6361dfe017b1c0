import { siteUrl } from "~/domain/settings/store.server";
import { ORIGIN_HEADER } from "~/internals/remix/origin.server";

/**
 * Browsers label every cross-site post with `Sec-Fetch-Site` or `Origin`. A request with none of
 * these headers comes from a program, which has no victim's cookies to ride on.
 */
export function isSameOrigin(header: (name: string) => string | null | undefined): boolean {
  const site = header("sec-fetch-site");
  if (site) return site === "same-origin" || site === "none";

  const source = header(ORIGIN_HEADER) ?? header("origin") ?? header("referer");
  if (!source) return true;
  if (!URL.canParse(source)) return false;
  const { host, origin } = new URL(source);
  return host === header("host") || origin === siteUrl();
}
