import { json } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import { CheckCheck } from "lucide-react";
import type { ReactNode } from "react";
import { openFlags } from "~/domain/audit/flags.server";
import { siteCurrency } from "~/domain/basics/formats";
import { adminOrderPath } from "~/domain/orders/paths";
import type { PaymentView } from "~/domain/payments/payment-view";
import {
  type UnmatchedPayment,
  unmatchedPayments,
} from "~/domain/reconciliation/foreign-payments.server";
import { FlagList } from "~/ui/admin/flag-list";
import { PaymentCard } from "~/ui/admin/payments/payment-card";
import { DialogLink } from "~/ui/kit/dialog";
import { EmptyState } from "~/ui/kit/empty-state";
import { Page } from "~/ui/kit/page";
import { Pagination } from "~/ui/kit/table";
import { handleFlag } from "~/web/pages/admin-payments.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam } from "~/web/shared/urls";

export const meta = privateMeta("Unmatched Payments");

export const loader = guard("staff:payments.manage", async ({ actor, url }) =>
  json({
    flags: await openFlags(actor, "payment", adminOrderPath(null)),
    payments: await unmatchedPayments(actor, pageParam(url)),
  }),
);

export const action = guard("staff:payments.manage", handleFlag);

function MatchLink({ payment }: { payment: PaymentView }): ReactNode {
  const isWhole = payment.refundableCents === payment.amountCents && !payment.isDisputed;
  if (!isWhole || payment.currency !== siteCurrency()) return null;
  return (
    <DialogLink to={`match/${payment.id}`} variant="primary">
      Match to Client
    </DialogLink>
  );
}

function Actions({ payment }: { payment: UnmatchedPayment }): ReactNode {
  return (
    <>
      <MatchLink payment={payment} />
      {payment.isForeign && <DialogLink to={`remove/${payment.id}`}>Remove from Books</DialogLink>}
    </>
  );
}

export default function UnmatchedPayments(): ReactNode {
  const { flags, payments } = useLoaderData<typeof loader>();
  return (
    <Page
      title="Unmatched Payments"
      description="Money that Stripe took for an order this site does not know, as after restoring a backup."
      back={{ to: "/admin/payments", label: "Payments" }}
    >
      <FlagList flags={flags} />
      {payments.rows.map((payment) => (
        <PaymentCard key={payment.id} payment={payment} action={<Actions payment={payment} />} />
      ))}
      {payments.total === 0 && <EmptyState icon={CheckCheck} title="Every payment has its order" />}
      <Pagination {...payments} />
      <Outlet />
    </Page>
  );
}
