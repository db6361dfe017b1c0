import { publishedSite } from "~/domain/pages/store.server";
import { DATA_PARAMETER } from "~/internals/remix/data-request.server";

/**
 * The parameters that a marketing page looks for when it is given none. Without one of these it
 * takes the same course whatever else the query holds. A test compares this with the loaders.
 */
export const PARAMETERS_READ: Record<string, string[]> = {
  "/": ["payment", "session_id"],
  "/consult": ["service", "payment", "session_id"],
  "/contact": ["service"],
};

/** By Remix, and by the header's sign-in link. */
const ALWAYS_READ = [DATA_PARAMETER, "redirectTo"];

/** A marketing page's bare path if its query means nothing to it, as with tracking. Else unchanged. */
export function withoutIdleQuery(target: string): string {
  const queryStart = target.indexOf("?");
  if (queryStart === -1) return target;
  const path = target.slice(0, queryStart);
  const page = path.replace(/(?<=.)\/$/, "");
  if (!publishedSite().paths.includes(page)) return target;

  const query = new URLSearchParams(target.slice(queryStart));
  const meaningful = [...ALWAYS_READ, ...(PARAMETERS_READ[page] ?? [])];
  return meaningful.some((name) => query.has(name)) ? target : path;
}
