import { json } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { documentPath } from "~/domain/documents/document";
import { orderDetail } from "~/domain/orders/order-detail.server";
import { DownloadLink } from "~/ui/kit/download-link";
import { Page } from "~/ui/kit/page";
import {
  CreditNotes,
  documentLabel,
  isCreditNote,
  OrderLines,
  orderTitle,
} from "~/ui/portal/order-money";
import { BilledTo, HowToPay, OrderFacts, Transfers } from "~/ui/portal/order-parts";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Order");

export const loader = guard("user:orders.read", async ({ actor, param }) =>
  json(await orderDetail(actor, param("orderId"))),
);

export default function OrderPage(): ReactNode {
  const order = useLoaderData<typeof loader>();
  return (
    <Page
      title={orderTitle(order)}
      back={{ to: "/consultant/billing", label: "Billing" }}
      actions={order.documents
        .filter((document) => !isCreditNote(document))
        .map((document) => (
          <DownloadLink key={document.id} href={documentPath(document.id)}>
            {documentLabel(document)}
          </DownloadLink>
        ))}
    >
      <HowToPay order={order} />
      <div className="grid grid-cols-1 gap-6 md:grid-cols-2">
        <OrderFacts order={order} />
        {order.billedTo && <BilledTo party={order.billedTo} />}
      </div>
      <OrderLines account={order.account} />
      <Transfers transfers={order.transfers} />
      <CreditNotes order={order} />
      {/* Back would otherwise ask to cancel what is cancelled already. */}
      {order.canCancel && <Outlet />}
    </Page>
  );
}
