import { Link, useLocation } from "@remix-run/react";
import { CreditCard } from "lucide-react";
import type { ReactNode } from "react";
import type { Paged } from "~/domain/basics/paging";
import type { ListedOrder } from "~/domain/orders/list-orders.server";
import { staffOrderPath } from "~/domain/orders/paths";
import { EmptyState } from "../../kit/empty-state";
import { type Column, PagedTable, TwoLines } from "../../kit/table";
import { Time } from "../../kit/time";
import { mainDocument, OrderAmount, OrderNote } from "../../portal/order-money";
import { METHOD_LABELS, OrderStatus } from "./order-status";

function OrderLink({ order }: { order: ListedOrder }): ReactNode {
  return (
    <Link to={staffOrderPath(order)} className="link font-semibold">
      {order.productName}
    </Link>
  );
}

const COLUMNS: Column<ListedOrder>[] = [
  {
    header: "Order",
    cell: (order) => (
      <TwoLines main={<OrderLink order={order} />} note={<OrderNote order={order} />} />
    ),
  },
  {
    header: "Client",
    cell: ({ client }) => (
      <div className="wrap-anywhere @4xl:min-w-44">
        <TwoLines main={client.name} note={client.email} />
      </div>
    ),
  },
  { header: "Placed", cell: ({ createdAt }) => <Time at={createdAt} as="date" /> },
  {
    header: "Method",
    cell: (order) => (
      <>
        {METHOD_LABELS[order.method]}
        <div className="whitespace-nowrap text-muted">
          {(!order.isWritten || mainDocument(order)?.kind === "receipt") &&
            mainDocument(order)?.number}
        </div>
      </>
    ),
  },
  { header: "Status", cell: (order) => <OrderStatus order={order} /> },
  { header: "Amount", kind: "number", cell: (order) => <OrderAmount order={order} /> },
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
            : "Invoices, purchases and the bills for sessions appear here."}
        </EmptyState>
      }
    />
  );
}
