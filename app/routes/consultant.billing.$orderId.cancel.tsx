import type { ReactNode } from "react";
import { z } from "zod";
import { orderPath } from "~/domain/orders/paths";
import { cancelOrder } from "~/domain/payments/close-order.server";
import { ConfirmDialog } from "~/ui/kit/dialog";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

export const action = guard("user:orders.pay", (visit) =>
  handleForm(visit, z.object({}), async (_values, { actor }) => {
    const orderId = visit.param("orderId");
    await cancelOrder({ actor, orderId });
    return redirectWithSuccess(orderPath(orderId), "Order cancelled successfully");
  }),
);

export default function CancelOrder(): ReactNode {
  return (
    <ConfirmDialog
      title="Cancel Order"
      question="Cancel this order? If you have already sent the money, keep it open."
      confirmLabel="Cancel Order"
      cancelLabel="Keep Order"
      busyLabel="Cancelling..."
    />
  );
}
