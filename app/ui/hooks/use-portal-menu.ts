import { useRouteLoaderData } from "@remix-run/react";
import type { PortalMenu } from "~/domain/reports/portal-menu.server";

/** Undefined on the error page of a request that the portal's frame refused. */
export function usePortalMenu(): PortalMenu | undefined {
  return useRouteLoaderData<PortalMenu>("routes/consultant");
}
