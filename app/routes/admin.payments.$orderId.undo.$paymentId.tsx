import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { lineField, optional } from "~/domain/basics/fields";
import { formatMoney } from "~/domain/basics/format";
import { adminOrderPath } from "~/domain/orders/paths";
import { undoPayment } from "~/domain/payments/record-payment.server";
import { paymentOf } from "~/domain/refunds/refundable.server";
import { EffectOnTime } from "~/ui/admin/payments/effect-on-time";
import { NothingToDo } from "~/ui/admin/payments/nothing-to-do";
import { useOrder } from "~/ui/admin/payments/use-order";
import { ConfirmDialog } from "~/ui/kit/dialog";
import { TextField } from "~/ui/kit/field";
import { agreementFields, agreementOf } from "~/web/pages/admin-payments.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

const FAILURE = "Failed to undo the payment";

const schema = z.object({ reason: optional(lineField("Reason")), ...agreementFields });

export const loader = guard("staff:payments.manage", async ({ actor, param }) =>
  json(await paymentOf(actor, param("orderId"), param("paymentId"))),
);

export const action = guard("staff:payments.manage", (visit) =>
  handleForm(
    visit,
    schema,
    async ({ reason, ...values }, { actor }) => {
      const [orderId, paymentId] = [visit.param("orderId"), visit.param("paymentId")];
      await undoPayment({
        actor,
        orderId,
        paymentId,
        reason,
        mayCancel: agreementOf(visit, values),
      });
      return redirectWithSuccess(adminOrderPath(orderId), "Payment undone.");
    },
    { failureText: FAILURE },
  ),
);

export default function UndoPayment(): ReactNode {
  const { amountCents, time, obstacleToUndoing } = useLoaderData<typeof loader>();
  const { isOnTerms, documents } = useOrder();
  const hasInvoice = documents.some(({ kind }) => kind === "invoice");
  if (obstacleToUndoing) return <NothingToDo title="Undo Payment">{obstacleToUndoing}</NothingToDo>;
  return (
    <ConfirmDialog
      failureText={FAILURE}
      title="Undo Payment"
      question={`Was this payment of ${formatMoney(amountCents)} recorded by mistake? It comes off the order, any receipt is voided, and the client is told${hasInvoice ? "" : " and gets an invoice for what is then owed"}. If the money did arrive, refund it instead.`}
      confirmLabel="Undo Payment"
      busyLabel="Undoing..."
      cancelLabel="Keep Payment"
    >
      <TextField
        name="reason"
        label="Reason (optional)"
        hint="For the audit log. The client does not see this."
      />
      <EffectOnTime time={isOnTerms ? null : time} change="correction">
        The order&apos;s hours leave the balance until it is paid in full.
      </EffectOnTime>
    </ConfirmDialog>
  );
}
