import { useRouteError } from "@remix-run/react";
import type { PageBrand } from "~/web/shared/brand";
import type { Refusal } from "~/web/shared/messages";
import { useOptionalRoot } from "./use-root";

/** Undefined for the default brand. A page that the root loader refused has it from the refusal. */
export function useBrand(): PageBrand | undefined {
  const error = useRouteError() as { data?: Partial<Refusal> } | undefined;
  return (useOptionalRoot() ?? error?.data)?.brand;
}
