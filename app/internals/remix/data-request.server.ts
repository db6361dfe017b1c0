import type { IncomingMessage } from "node:http";

/** With this, Remix answers a page's script with data in place of the page. */
export const DATA_PARAMETER = "_data";
const DATA_HEADER = "x-hourbank-data";

/** Remix removes the parameter before an action sees it, so the edge notes it in a header. */
export function noteDataRequest({ url = "", headers }: IncomingMessage): void {
  const query = new URLSearchParams(url.split("?")[1]);
  headers[DATA_HEADER] = query.has(DATA_PARAMETER) ? "yes" : "";
}

/** Whether the page that sent this stays open, with all that was chosen in it. */
export function isDataRequest({ headers }: Request): boolean {
  return Boolean(headers.get(DATA_HEADER));
}
