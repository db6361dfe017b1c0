import { json, redirect } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { openFlags } from "~/domain/audit/flags.server";
import { cardChargesOf } from "~/domain/cards/history.server";
import { deliveryOf } from "~/domain/delivery/card.server";
import { adminOrderPath, invoiceEditorPath } from "~/domain/orders/paths";
import { adminOrder, type AdminOrder } from "~/domain/payments/details.server";
import { FlagList } from "~/ui/admin/flag-list";
import { DeliveryCard } from "~/ui/admin/invoices/delivery-card";
import { CardChargeList } from "~/ui/admin/payments/card-charges";
import { ClientCard, OrderCard } from "~/ui/admin/payments/order-cards";
import { PaymentCard } from "~/ui/admin/payments/payment-card";
import { ButtonLink } from "~/ui/kit/button";
import { DialogLink } from "~/ui/kit/dialog";
import { Notice } from "~/ui/kit/notice";
import { Page } from "~/ui/kit/page";
import { CreditNotes, OrderLines, orderTitle } from "~/ui/portal/order-money";
import { resolveFlagForm } from "~/web/pages/flags.server";
import { deliveryForms } from "~/web/pages/invoice-delivery.server";
import { handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";
import { withQuery } from "~/web/shared/urls";

export const meta = privateMeta("Order");

export const loader = guard("staff:payments.manage", async ({ actor, param }) => {
  const order = await adminOrder(actor, param("orderId"));
  if (order.standing === "draft") throw redirect(invoiceEditorPath(order.id));
  return json({
    order,
    flags: await openFlags(actor, "payment", adminOrderPath(order.id)),
    delivery: await deliveryOf(actor, order.id),
    cardCharges: await cardChargesOf(actor, order.id),
  });
});

export const action = guard("staff:payments.manage", (visit) =>
  handleForms(visit, {
    resolve: resolveFlagForm(visit.url),
    ...deliveryForms(visit.param("orderId")),
  }),
);

function OrderActions({ order: { id, offers, isWritten } }: { order: AdminOrder }): ReactNode {
  return (
    <>
      {offers.payment && (
        <DialogLink to="mark-paid" variant="primary" size="md">
          Mark Paid
        </DialogLink>
      )}
      {offers.credit && (
        <DialogLink to="credit" size="md">
          Credit Note
        </DialogLink>
      )}
      {offers.writeOff && (
        <DialogLink to="write-off" size="md">
          Write Off
        </DialogLink>
      )}
      {offers.cancel && (
        <DialogLink to="cancel" size="md">
          Cancel Order
        </DialogLink>
      )}
      {isWritten && (
        <ButtonLink to={withQuery(invoiceEditorPath(), { from: id })} variant="secondary">
          Duplicate
        </ButtonLink>
      )}
    </>
  );
}

export default function OrderPage(): ReactNode {
  const { order, flags, delivery, cardCharges } = useLoaderData<typeof loader>();
  const isProcessing = order.standing === "processing";
  return (
    <Page
      title={orderTitle(order)}
      description={`${order.isWritten ? "Issued to" : "Ordered by"} ${order.client.name}`}
      back={{ to: "/admin/payments", label: "Payments" }}
      actions={<OrderActions order={order} />}
    >
      <FlagList flags={flags} />
      {isProcessing && (
        <Notice title="A bank payment is under way">
          The order completes by itself when the money arrives, which can take a few days.
        </Notice>
      )}
      <div className="grid grid-cols-1 gap-6 xl:grid-cols-2">
        <OrderCard order={order} />
        <ClientCard order={order} />
      </div>
      <OrderLines account={order.account} />
      {order.payments.map((payment) => (
        <PaymentCard key={payment.id} payment={payment} />
      ))}
      {cardCharges && <CardChargeList history={cardCharges} />}
      <CreditNotes order={order} />
      {delivery && <DeliveryCard delivery={delivery} />}
      <Outlet context={order} />
    </Page>
  );
}
