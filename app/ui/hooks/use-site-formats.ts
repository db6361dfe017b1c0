import { useRouteLoaderData } from "@remix-run/react";
import { applyFormats } from "~/domain/basics/formats";
import type { RootData } from "~/web/shared/root-data";

/**
 * Gives the browser the site's formats. It does so while the outermost component renders, since an
 * effect would come after the page below had been written with the old ones.
 */
export function useSiteFormats(): void {
  const root = useRouteLoaderData<RootData>("root");
  if (root && typeof document !== "undefined") applyFormats(root.formats);
}
