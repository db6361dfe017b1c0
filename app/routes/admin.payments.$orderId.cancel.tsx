import { json } from "@remix-run/node";
import type { ReactNode } from "react";
import { z } from "zod";
import { adminOrderPath } from "~/domain/orders/paths";
import { cancelOrder } from "~/domain/payments/close-order.server";
import { ConfirmDialog } from "~/ui/kit/dialog";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

export const loader = guard("staff:payments.manage", () => json(null));

export const action = guard("staff:payments.manage", (visit) =>
  handleForm(
    visit,
    z.object({}),
    async (_values, { actor }) => {
      const orderId = visit.param("orderId");
      await cancelOrder({ actor, orderId });
      return redirectWithSuccess(adminOrderPath(orderId), "Order cancelled successfully");
    },
    { failureText: "Failed to cancel the order" },
  ),
);

export default function CancelOrder(): ReactNode {
  return (
    <ConfirmDialog
      failureText="Failed to cancel the order"
      title="Cancel Order"
      question="Are you sure you want to cancel this order? It can no longer be paid afterwards."
      confirmLabel="Cancel Order"
      busyLabel="Cancelling..."
      cancelLabel="Keep Order"
    />
  );
}
