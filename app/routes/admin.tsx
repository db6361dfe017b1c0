import { json } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { can } from "~/domain/access/permissions";
import { usesTestKey } from "~/platform/stripe.server";
import { Notice } from "~/ui/kit/notice";
import { AdminShell } from "~/ui/shell/admin-shell";
import { ErrorPage } from "~/ui/shell/error-page";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Admin Panel");

export const loader = guard("staff", ({ actor }) =>
  json({ hasTestKey: usesTestKey() && can(actor, "payments.manage") }),
);

export default function AdminLayout(): ReactNode {
  const { hasTestKey } = useLoaderData<typeof loader>();
  return (
    <AdminShell>
      {hasTestKey && (
        <Notice tone="yellow">
          Stripe is on a test key: no real money moves, and anyone can buy with a test card.
        </Notice>
      )}
      <Outlet />
    </AdminShell>
  );
}

export function ErrorBoundary(): ReactNode {
  return <ErrorPage shell={AdminShell} />;
}
