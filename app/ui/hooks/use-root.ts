import { useRouteLoaderData } from "@remix-run/react";
import type { RootData } from "~/web/shared/root-data";

/** Undefined on the error page of a request that the root loader refused. */
export function useOptionalRoot(): RootData | undefined {
  return useRouteLoaderData("root") as RootData | undefined;
}

export function useRoot(): RootData {
  const root = useOptionalRoot();
  if (!root) throw new Error("The root loader's data is missing.");
  return root;
}
