import { json } from "@remix-run/node";
import { Outlet } from "@remix-run/react";
import type { ReactNode } from "react";
import { PublicShell } from "~/ui/marketing/public-shell";
import { guard } from "~/web/gate.server";

export const loader = guard("public", () => json(null));

export default function SiteLayout(): ReactNode {
  return (
    <PublicShell>
      <Outlet />
    </PublicShell>
  );
}
