import { json } from "@remix-run/node";
import { Outlet } from "@remix-run/react";
import type { ReactNode } from "react";
import { managesTeam } from "~/domain/accounts/team-view.server";
import { ErrorPage } from "~/ui/shell/error-page";
import { PortalShell } from "~/ui/shell/portal-shell";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Client Portal");

export const loader = guard("user", async ({ actor }) =>
  json({ hasTeam: await managesTeam(actor) }),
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
