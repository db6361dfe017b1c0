import { useLocation } from "@remix-run/react";

/** Makes links to this page with some parameters changed. Null removes one. */
export function useQueryLink(): (changes: Record<string, string | number | null>) => string {
  const { search } = useLocation();
  return (changes) => {
    const query = new URLSearchParams(search);
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) query.delete(name);
      else query.set(name, String(value));
    }
    return `?${query}`;
  };
}
