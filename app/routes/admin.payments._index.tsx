import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { Banknote, FileClock, Plus, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { openFlags } from "~/domain/audit/flags.server";
import { formatMoney } from "~/domain/basics/format";
import { optionsOf } from "~/domain/catalog/services";
import { balanceServiceIds, pricedServices } from "~/domain/catalog/store.server";
import { listOrders, ORDER_FILTERS } from "~/domain/orders/list-orders.server";
import { invoiceEditorPath } from "~/domain/orders/paths";
import { paymentTotals } from "~/domain/reconciliation/totals.server";
import { FlagList } from "~/ui/admin/flag-list";
import { METHOD_LABELS } from "~/ui/admin/payments/order-status";
import { OrdersTable } from "~/ui/admin/payments/orders-table";
import { ButtonLink } from "~/ui/kit/button";
import { Filters } from "~/ui/kit/filters";
import { Page } from "~/ui/kit/page";
import { StatGrid, StatTile } from "~/ui/kit/stat-tile";
import { handleFlag } from "~/web/pages/admin-payments.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";
import { choiceParam, pageParam, searchParam } from "~/web/shared/urls";

export const meta = privateMeta("Payments");

export const loader = guard("staff:payments.manage", async ({ actor, url }) =>
  json({
    flags: await openFlags(actor, "payment"),
    totals: await paymentTotals(actor),
    options: optionsOf(pricedServices()),
    orders: await listOrders(actor, {
      search: searchParam(url),
      status: choiceParam(url, "status", ORDER_FILTERS),
      method: choiceParam(url, "method", ["stripe", "invoice"]),
      service: choiceParam(url, "service", balanceServiceIds()),
      page: pageParam(url),
    }),
  }),
);

export const action = guard("staff:payments.manage", handleFlag);

const STATUS_OPTIONS = [
  { value: "draft", label: "Draft" },
  { value: "open", label: "Awaiting payment" },
  { value: "part-paid", label: "Part paid" },
  { value: "overdue", label: "Overdue" },
  { value: "processing", label: "Bank payment under way" },
  { value: "unfinished", label: "Checkout not completed" },
  { value: "paid", label: "Paid" },
  { value: "refunded", label: "With a refund" },
  { value: "credited", label: "Credited" },
  { value: "written-off", label: "Written off" },
  { value: "disputed", label: "Disputed" },
  { value: "cancelled", label: "Cancelled" },
];

const METHOD_OPTIONS = Object.entries(METHOD_LABELS).map(([value, label]) => ({ value, label }));

const SELECTS = [
  { name: "status", label: "Status", all: "All statuses", options: STATUS_OPTIONS },
  { name: "method", label: "Method", all: "All methods", options: METHOD_OPTIONS },
];

export default function Payments(): ReactNode {
  const { flags, totals, options, orders } = useLoaderData<typeof loader>();
  const { receivedCents, refundedCents, invoicedCents, unmatchedCount, testKeyCount } = totals;
  const byService = { name: "service", label: "Service", all: "All services", options };
  const selects = options.length > 1 ? [...SELECTS, byService] : SELECTS;
  const recently = "In the last 30 days";
  return (
    <Page
      title="Payments"
      description="Every order, with its payments, refunds and disputes."
      actions={
        <>
          {unmatchedCount > 0 && (
            <ButtonLink to="unmatched" variant="secondary">
              Unmatched Payments ({unmatchedCount})
            </ButtonLink>
          )}
          {testKeyCount > 0 && (
            <ButtonLink to="test-keys" variant="secondary">
              Test-Key Payments ({testKeyCount})
            </ButtonLink>
          )}
          <ButtonLink to={invoiceEditorPath()}>
            <Plus /> New Invoice
          </ButtonLink>
        </>
      }
    >
      <FlagList flags={flags} />
      <StatGrid columns={3}>
        <StatTile
          label="Received"
          value={formatMoney(receivedCents)}
          note={recently}
          icon={Banknote}
        />
        <StatTile
          label="Refunded"
          value={formatMoney(refundedCents)}
          note={recently}
          icon={Undo2}
        />
        <StatTile
          label="Unpaid Invoices"
          value={formatMoney(invoicedCents)}
          note="Owed to you now"
          icon={FileClock}
        />
      </StatGrid>
      <Filters search="Client, number or Stripe ID" selects={selects} />
      <OrdersTable orders={orders} />
    </Page>
  );
}
