import { z } from "zod";
import {
  checkboxField,
  integerField,
  lineField,
  moneyField,
  optional,
} from "~/domain/basics/fields";
import { MAX_CENTS } from "~/domain/basics/stripe-amounts";
import { adminOrderPath } from "~/domain/orders/paths";
import { UNCONFIRMED_REFUND } from "~/domain/orders/refund-rules";
import type { Agreement } from "~/domain/receivables/lots.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { handleForm, handleForms } from "../request/forms.server";
import type { Visit } from "../request/gate.server";
import { redirectWithSuccess, redirectWithToast } from "../request/toast.server";
import { resolveFlagForm } from "./flags.server";

/** The fields of `EffectOnTime`. A program sends neither, and its change cancels what it must. */
export const agreementFields = { asksFirst: checkboxField, mayCancel: z.string().default("") };

export function agreementOf(
  { timeZone }: Visit,
  values: { asksFirst: boolean; mayCancel: string },
): Agreement | undefined {
  return values.asksFirst ? { sessionIds: values.mayCancel.split(","), timeZone } : undefined;
}

/** A sum that a dialog showed, such as what is outstanding, in cents. */
export const seenField = optional(
  integerField("Amount shown", { min: -2 * MAX_CENTS, max: MAX_CENTS }),
);

const refundSchema = z.object({
  amount: moneyField("Amount"),
  reason: optional(lineField("Reason")),
  seenCents: seenField,
  seenRefundableCents: seenField,
  ...agreementFields,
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
    async (
      { amount: amountCents, reason, seenCents, seenRefundableCents, ...values },
      { actor },
    ) => {
      const paymentId = visit.param("paymentId");

      const { isConfirmed, isThroughStripe } = await refundPayment({
        actor,
        paymentId,
        amountCents,
        reason,
        seenCents,
        seenRefundableCents,
        mayCancel: agreementOf(visit, values),
      });
      if (!isThroughStripe) {
        return redirectWithSuccess(back, "Refund recorded. The site has not sent the money.");
      }
      if (isConfirmed) return redirectWithSuccess(back, "Refund issued successfully");
      return redirectWithToast(back, { title: "Refund Pending", description: UNCONFIRMED_REFUND });
    },
    { failureText: "Failed to refund payment" },
  );
}
