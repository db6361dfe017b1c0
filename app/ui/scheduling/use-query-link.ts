import { useLocation } from "@remix-run/react";
import { useHydrated } from "../hooks/use-hydrated";

export const MONTH_GRID_ID = "month";

type LinkWith = (changes: Record<string, string | number | null>) => string;

/**
 * Makes links to this page with some parameters changed. Null removes one. Without script the
 * page loads afresh, and opens at `anchor` if there is one.
 */
export function useQueryLink(anchor?: string): LinkWith {
  const { search } = useLocation();
  const hash = !useHydrated() && anchor ? `#${anchor}` : "";
  return (changes) => {
    const query = new URLSearchParams(search);
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) query.delete(name);
      else query.set(name, String(value));
    }
    return `?${query}${hash}`;
  };
}
