import { z } from "zod";
import { lineField, moneyField, optional } from "~/domain/basics/fields";
import { creditField } from "~/domain/orders/account";
import { MAX_LINES } from "~/domain/orders/lines";
import { adminOrderPath } from "~/domain/orders/paths";
import { issueCreditNote } from "~/domain/payments/credit-note.server";
import { form, handleForms, type Submission } from "../request/forms.server";
import type { Visit } from "../request/gate.server";
import { redirectWithSuccess } from "../request/toast.server";
import { agreementFields, agreementOf, seenField } from "./admin-payments.server";

const FAILURE = "Failed to issue the credit note";

/** A credit of all that is left, which a write-off is too. */
export const wholeCreditSchema = z.object({
  note: optional(lineField("Reason")),
  seenCents: seenField,
  ...agreementFields,
});

const AMOUNT_NAMES = Array.from({ length: MAX_LINES }, (_, index) => creditField(index));

const amountField = optional(moneyField("Amount"));

const amountsSchema = z
  .object(Object.fromEntries(AMOUNT_NAMES.map((name) => [name, amountField])))
  .transform((typed) => ({ amounts: AMOUNT_NAMES.map((name) => typed[name] ?? null) }));

type Values = z.infer<typeof wholeCreditSchema> & Partial<z.infer<typeof amountsSchema>>;

/** The action of the credit note's dialog: the typed amounts, or with the intent `all` everything. */
export function handleCredit(visit: Visit): Promise<Response> {
  const orderId = visit.param("orderId");

  async function credit(
    { note, seenCents, amounts, ...values }: Values,
    { actor }: Submission,
  ): Promise<Response> {
    const mayCancel = agreementOf(visit, values);
    const number = await issueCreditNote({ actor, orderId, note, seenCents, amounts, mayCancel });
    return redirectWithSuccess(adminOrderPath(orderId), `Credit note ${number} issued.`);
  }

  return handleForms(visit, {
    lines: form(wholeCreditSchema.and(amountsSchema), credit, { failureText: FAILURE }),
    all: form(wholeCreditSchema, credit, { failureText: FAILURE }),
  });
}
