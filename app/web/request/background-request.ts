const BACKGROUND_PATHS = ["/live", "/site-status"];

/** A page's script asking for that same page's data, as after a live update. */
function isDataReload({ method, headers }: Request, url: URL): boolean {
  const referer = headers.get("Referer") ?? "";
  if (method !== "GET" || !URL.canParse(referer)) return false;
  if (headers.get("Accept")?.includes("text/html")) return false;
  const page = new URL(referer);
  return page.pathname === url.pathname && String(page.searchParams) === String(url.searchParams);
}

/** A request that an open page makes by itself, which must not keep an idle sign-in alive. */
export function isBackgroundRequest(request: Request, url: URL): boolean {
  return BACKGROUND_PATHS.includes(url.pathname) || isDataReload(request, url);
}
