import { json } from "@remix-run/node";
import { Outlet } from "@remix-run/react";
import type { ReactNode } from "react";
import { hasQuickOrder } from "~/domain/catalog/selection";
import { soldProducts, soldServices } from "~/domain/catalog/store.server";
import { portalMenuOf } from "~/domain/reports/portal-menu.server";
import { ErrorPage } from "~/ui/shell/error-page";
import { PortalShell } from "~/ui/shell/portal-shell";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Client Portal");

export const loader = guard("user", async ({ actor }) =>
  json({
    ...(await portalMenuOf(actor)),
    hasQuickOrder: hasQuickOrder({ services: soldServices(), products: soldProducts() }),
  }),
);

export default function PortalLayout(): ReactNode {
  return (
    <PortalShell>
      <Outlet />
    </PortalShell>
  );
}

export function ErrorBoundary(): ReactNode {
  return <ErrorPage shell={PortalShell} />;
}
