import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import type { Paged } from "~/domain/basics/paging";
import { DOCUMENT_NAMES, documentPath } from "~/domain/documents/document";
import { isOwed } from "~/domain/orders/labels";
import { orderPath } from "~/domain/orders/paths";
import type { ClientOrder } from "~/domain/orders/summary.server";
import { ButtonLink } from "../kit/button";
import { DownloadLink } from "../kit/download-link";
import { type Column, PagedTable, TwoLines } from "../kit/table";
import { Time } from "../kit/time";
import { OrderBadge } from "./order-badge";
import { mainDocument, OrderAmount, OrderNote } from "./order-money";

function orderName(order: ClientOrder): ReactNode {
  const link = (
    <Link to={orderPath(order.id)} className="link font-semibold">
      {order.productName}
    </Link>
  );
  return <TwoLines main={link} note={<OrderNote order={order} />} />;
}

/** The way to pay, or else its receipt or invoice. The order's page has them all. */
function nextStep(order: ClientOrder): ReactNode {
  if (isOwed(order.standing)) {
    return (
      <ButtonLink to={orderPath(order.id)} size="sm">
        View and Pay
      </ButtonLink>
    );
  }
  if (order.standing === "not completed") {
    return (
      <ButtonLink to={orderPath(order.id)} size="sm" variant="secondary">
        View Order
      </ButtonLink>
    );
  }
  const document = mainDocument(order);
  if (!document) return null;
  return (
    <DownloadLink href={documentPath(document.id)} className="whitespace-nowrap">
      {DOCUMENT_NAMES[document.kind]} {document.number}
    </DownloadLink>
  );
}

const COLUMNS: Column<ClientOrder>[] = [
  { header: "Order", cell: orderName },
  { header: "Date", cell: (order) => <Time at={order.createdAt} as="date" /> },
  { header: "Status", cell: (order) => <OrderBadge {...order} /> },
  { header: "Amount", kind: "number", cell: (order) => <OrderAmount order={order} /> },
  { header: "Actions", kind: "actions", cell: nextStep },
];

export function OrdersTable(props: { list: Paged<ClientOrder>; empty: ReactNode }): ReactNode {
  return <PagedTable caption="Orders" columns={COLUMNS} {...props} />;
}
