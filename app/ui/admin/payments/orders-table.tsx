import { Link, useLocation } from "@remix-run/react";
import { CreditCard } from "lucide-react";
import type { ReactNode } from "react";
import { formatMoney } from "~/domain/basics/format";
import type { Paged } from "~/domain/basics/paging";
import type { ListedOrder } from "~/domain/orders/list-orders.server";
import { adminOrderPath } from "~/domain/orders/paths";
import { EmptyState } from "../../kit/empty-state";
import { ServiceName } from "../../kit/service-name";
import { type Column, PagedTable, TwoLines } from "../../kit/table";
import { Time } from "../../kit/time";
import { METHOD_LABELS, OrderStatus } from "./order-status";

function OrderLink({ order }: { order: ListedOrder }): ReactNode {
  return (
    <Link to={adminOrderPath(order.id)} className="link font-semibold">
      {order.productName}
    </Link>
  );
}

const COLUMNS: Column<ListedOrder>[] = [
  {
    header: "Order",
    cell: (order) => (
      <TwoLines main={<OrderLink order={order} />} note={<ServiceName service={order.service} />} />
    ),
  },
  {
    header: "Client",
    cell: ({ client }) => (
      <div className="wrap-anywhere">
        <TwoLines main={client.name} note={client.email} />
      </div>
    ),
  },
  { header: "Placed", cell: ({ createdAt }) => <Time at={createdAt} as="date" /> },
  {
    header: "Method",
    cell: ({ method, documents }) => (
      <>
        {METHOD_LABELS[method]}
        <div className="whitespace-nowrap text-muted">{documents.at(-1)?.number}</div>
      </>
    ),
  },
  { header: "Status", cell: (order) => <OrderStatus order={order} /> },
  { header: "Amount", kind: "number", cell: ({ priceCents }) => formatMoney(priceCents) },
];

export function OrdersTable({ orders }: { orders: Paged<ListedOrder> }): ReactNode {
  const isFiltered = /=[^&]/.test(useLocation().search);
  return (
    <PagedTable
      caption="Orders"
      columns={COLUMNS}
      list={orders}
      empty={
        <EmptyState icon={CreditCard} title={isFiltered ? "No orders match" : "No orders yet"}>
          {isFiltered
            ? "Try another search, or clear the filters."
            : "Each purchase and each bill for a session appears here."}
        </EmptyState>
      }
    />
  );
}
