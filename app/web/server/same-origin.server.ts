import { siteUrl } from "~/domain/settings/store.server";
import { ORIGIN_HEADER } from "~/internals/remix/origin.server";

export type HeaderReader = (name: string) => string | null | undefined;

/** Whether an address that a request names is on this site. */
export function isOwnAddress(address: string, header: HeaderReader): boolean {
  if (!URL.canParse(address)) return false;
  const { host, origin } = new URL(address);
  return host === header("host") || origin === siteUrl();
}

/**
 * Browsers label every cross-site post with `Sec-Fetch-Site` or `Origin`. A request with none of
 * these headers comes from a program, which has no victim's cookies to ride on.
 */
export function isSameOrigin(header: HeaderReader): boolean {
  const site = header("sec-fetch-site");
  if (site) return site === "same-origin" || site === "none";

  const source = header(ORIGIN_HEADER) ?? header("origin") ?? header("referer");
  return !source || isOwnAddress(source, header);
}
