import { json } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { openFlags } from "~/domain/audit/flags.server";
import { adminOrderPath } from "~/domain/orders/paths";
import { adminOrder } from "~/domain/payments/details.server";
import { FlagList } from "~/ui/admin/flag-list";
import { ClientCard, OrderCard } from "~/ui/admin/payments/order-cards";
import { PaymentCard } from "~/ui/admin/payments/payment-card";
import { DialogLink } from "~/ui/kit/dialog";
import { Notice } from "~/ui/kit/notice";
import { Page } from "~/ui/kit/page";
import { handleFlag } from "~/web/pages/admin-payments.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Order");

export const loader = guard("staff:payments.manage", async ({ actor, param }) => {
  const order = await adminOrder(actor, param("orderId"));
  return json({ order, flags: await openFlags(actor, "payment", adminOrderPath(order.id)) });
});

export const action = guard("staff:payments.manage", handleFlag);

function OpenOrderActions(): ReactNode {
  return (
    <>
      <DialogLink to="mark-paid" variant="primary" size="md">
        Mark Paid
      </DialogLink>
      <DialogLink to="cancel" size="md">
        Cancel Order
      </DialogLink>
    </>
  );
}

export default function OrderPage(): ReactNode {
  const { order, flags } = useLoaderData<typeof loader>();
  const isProcessing = order.standing === "processing";
  return (
    <Page
      title={order.productName}
      description={`Ordered by ${order.client.name}`}
      back={{ to: "/admin/payments", label: "Payments" }}
      actions={order.isOpen && !isProcessing && <OpenOrderActions />}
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
      {order.payments.map((payment) => (
        <PaymentCard key={payment.id} payment={payment} />
      ))}
      <Outlet />
    </Page>
  );
}
