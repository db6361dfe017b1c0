import type { ReactNode } from "react";
import { z } from "zod";
import { withdrawOrder } from "~/domain/billing/order-detail.server";
import { orderPath } from "~/domain/orders/documents";
import { ConfirmDialog } from "~/ui/kit/dialog";
import { handleForm } from "~/web/forms.server";
import { guard } from "~/web/gate.server";
import { redirectWithSuccess } from "~/web/toast.server";

export const action = guard("user", (visit) =>
  handleForm(visit, z.object({}), async (_values, { actor }) => {
    const orderId = visit.param("orderId");
    await withdrawOrder({ actor, userId: visit.user.id, orderId });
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
