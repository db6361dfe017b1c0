import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { adminOrderPath } from "~/domain/orders/paths";
import { cancelOrder } from "~/domain/payments/close-order.server";
import { timeAtStake } from "~/domain/payments/details.server";
import { EffectOnTime } from "~/ui/admin/payments/effect-on-time";
import { NothingToDo } from "~/ui/admin/payments/nothing-to-do";
import { useOrder } from "~/ui/admin/payments/use-order";
import { ConfirmDialog } from "~/ui/kit/dialog";
import { agreementFields, agreementOf } from "~/web/pages/admin-payments.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

export const loader = guard("staff:payments.manage", async ({ actor, param }) =>
  json({ time: await timeAtStake(actor, param("orderId")) }),
);

export const action = guard("staff:payments.manage", (visit) =>
  handleForm(
    visit,
    z.object(agreementFields),
    async (values, { actor }) => {
      const orderId = visit.param("orderId");
      await cancelOrder({ actor, orderId, mayCancel: agreementOf(visit, values) });
      return redirectWithSuccess(adminOrderPath(orderId), "Order cancelled successfully");
    },
    { failureText: "Failed to cancel the order" },
  ),
);

export default function CancelOrder(): ReactNode {
  const { time } = useLoaderData<typeof loader>();
  const { documents, standing } = useOrder();
  const hasInvoice = documents.some(({ kind }) => kind === "invoice");
  if (standing === "cancelled") {
    return <NothingToDo title="Cancel Order">This order is already cancelled.</NothingToDo>;
  }
  return (
    <ConfirmDialog
      failureText="Failed to cancel the order"
      title="Cancel Order"
      question="Are you sure you want to cancel this order? It can no longer be paid afterwards."
      confirmLabel="Cancel Order"
      busyLabel="Cancelling..."
      cancelLabel="Keep Order"
    >
      {hasInvoice && (
        <p className="text-sm text-muted">
          The client is told, and a credit note cancels the invoice.
        </p>
      )}
      <EffectOnTime time={time} change="cancellation">
        What is left of its hours leaves the balance.
      </EffectOnTime>
    </ConfirmDialog>
  );
}
