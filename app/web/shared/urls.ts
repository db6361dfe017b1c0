const LOCAL_ORIGIN = "http://local.invalid";

/** `target` if it is a path on this site, else the fallback. For any address a browser supplies. */
export function localPath(target: unknown, fallback = "/"): string {
  if (typeof target !== "string" || !target.startsWith("/")) return fallback;
  if (!URL.canParse(target, LOCAL_ORIGIN)) return fallback;
  const url = new URL(target, LOCAL_ORIGIN);
  const isLocal = url.origin === LOCAL_ORIGIN && !url.pathname.startsWith("//");
  return isLocal ? url.pathname + url.search + url.hash : fallback;
}

/** The path with its query string, as for returning to the same page. */
export function pathOf(location: { pathname: string; search: string }): string {
  return location.pathname + location.search;
}

/** Adds the parameters that have a value. */
export function withQuery(
  path: string,
  query: Record<string, string | number | null | undefined>,
): string {
  const url = new URL(path, LOCAL_ORIGIN);
  for (const [name, value] of Object.entries(query)) {
    if (value != null && value !== "") url.searchParams.set(name, String(value));
  }
  return pathOf(url);
}

export function pageParam(url: URL, name = "page"): number {
  const page = Number(url.searchParams.get(name));
  return Number.isSafeInteger(page) && page > 0 ? page : 1;
}

/** The list's search text, from `q`. */
export function searchParam(url: URL, name = "q"): string {
  return (url.searchParams.get(name) ?? "").normalize("NFC").trim().slice(0, 200);
}

/** A filter's value if it is one of the choices; anything else means no filter. */
export function choiceParam<const Choice extends string>(
  url: URL,
  name: string,
  choices: readonly Choice[],
): Choice | undefined {
  return choices.find((choice) => choice === url.searchParams.get(name));
}

/** Secrets travel in the query string, which is never logged, and never in the path. */
export function tokenParam(url: URL): string {
  return url.searchParams.get("token") ?? "";
}

/** "(919) 555-0100 ext. 12" → "tel:9195550100;ext=12" */
export function telHref(phone: string): string {
  const [number = "", extension = ""] = phone.normalize("NFKC").split(/ext|x|#/i);
  const extensionDigits = extension.replace(/\D/g, "");
  const dialled = number.replace("(0)", "").replace(/[^\d+]/g, "");
  return `tel:${dialled}${extensionDigits && `;ext=${extensionDigits}`}`;
}

/** Where a dialog returns to, if it was opened from a page other than the one that it sits on. */
export function backParam({ search }: { search: string }): string | undefined {
  return localPath(new URLSearchParams(search).get("back"), "") || undefined;
}
