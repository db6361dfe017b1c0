import { z } from "zod";
import { checkboxField, lineField, moneyField, optional } from "~/domain/basics/fields";
import { adminOrderPath } from "~/domain/orders/paths";
import { UNCONFIRMED_REFUND } from "~/domain/orders/refund-rules";
import { refundPayment } from "~/domain/refunds/refund.server";
import { handleForm, handleForms } from "../request/forms.server";
import type { Visit } from "../request/gate.server";
import { redirectWithSuccess, redirectWithToast } from "../request/toast.server";
import { resolveFlagForm } from "./flags.server";

const refundSchema = z.object({
  amount: moneyField("Amount"),
  reason: optional(lineField("Reason")),
  /** Sent by the dialog. A program's refund cancels what it must. */
  asksFirst: checkboxField,
  mayCancel: z.string().default(""),
});

/** The action of each page that lists payment flags. */
export function handleFlag(visit: Visit): Promise<Response> {
  return handleForms(visit, { resolve: resolveFlagForm(visit.url) });
}

/** The action of the refund dialog. `orderId` is null for a payment that has no order. */
export function handleRefund(visit: Visit, orderId: string | null): Promise<Response> {
  const back = adminOrderPath(orderId && encodeURIComponent(orderId)) + visit.url.search;
  return handleForm(
    visit,
    refundSchema,
    async ({ amount: amountCents, reason, asksFirst, mayCancel }, { actor }) => {
      const paymentId = visit.param("paymentId");
      const agreement = { sessionIds: mayCancel.split(","), timeZone: visit.timeZone };
      const { isConfirmed } = await refundPayment({
        actor,
        paymentId,
        amountCents,
        reason,
        mayCancel: asksFirst ? agreement : undefined,
      });
      if (isConfirmed) return redirectWithSuccess(back, "Refund issued successfully");
      return redirectWithToast(back, { title: "Refund Pending", description: UNCONFIRMED_REFUND });
    },
    { failureText: "Failed to refund payment" },
  );
}
