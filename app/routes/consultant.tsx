import { json } from "@remix-run/node";
import { Outlet } from "@remix-run/react";
import type { ReactNode } from "react";
import { portalMenuOf } from "~/domain/reports/portal-menu.server";
import { ErrorPage } from "~/ui/shell/error-page";
import { PortalShell } from "~/ui/shell/portal-shell";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Client Portal");

export const loader = guard("user", async ({ actor }) => json(await portalMenuOf(actor)));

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
