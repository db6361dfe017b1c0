import { json } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { can } from "~/domain/access/permissions";
import { deskTimersOf } from "~/domain/reports/work/timers.server";
import { usesTestKey } from "~/platform/stripe.server";
import { Notice } from "~/ui/kit/notice";
import { AdminShell } from "~/ui/shell/admin-shell";
import { ErrorPage } from "~/ui/shell/error-page";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Admin Panel");

export const loader = guard("staff", async ({ actor }) =>
  json({
    hasTestKey: usesTestKey() && can(actor, "payments.manage"),
    timers: await deskTimersOf(actor, actor.id),
  }),
);

export default function AdminLayout(): ReactNode {
  const { hasTestKey, timers } = useLoaderData<typeof loader>();
  return (
    <AdminShell timers={timers}>
      {" "}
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
