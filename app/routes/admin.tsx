import { json } from "@remix-run/node";
import { Outlet } from "@remix-run/react";
import type { ReactNode } from "react";
import { AdminShell } from "~/ui/shell/admin-shell";
import { ErrorPage } from "~/ui/shell/error-page";
import { guard } from "~/web/gate.server";
import { privateMeta } from "~/web/meta";

export const meta = privateMeta("Admin Panel");

export const loader = guard("admin", () => json(null));

export default function AdminLayout(): ReactNode {
  return (
    <AdminShell>
      <Outlet />
    </AdminShell>
  );
}

export function ErrorBoundary(): ReactNode {
  return <ErrorPage shell={AdminShell} />;
}
