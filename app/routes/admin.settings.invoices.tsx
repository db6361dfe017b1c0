import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { describeReminderDays, reminderDaysField } from "~/domain/delivery/reminder-days";
import { setReminderDays } from "~/domain/delivery/reminders.server";
import { documentNumber } from "~/domain/documents/document";
import {
  invoiceNumbering,
  numberingSchema,
  setInvoiceNumbering,
} from "~/domain/documents/numbering.server";
import { settings } from "~/domain/settings/store.server";
import { Button } from "~/ui/kit/button";
import { Dialog } from "~/ui/kit/dialog";
import { TextField } from "~/ui/kit/field";
import { Form, FormActions } from "~/ui/kit/form";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

const PATH = "/admin/settings/invoices";

export const loader = guard("staff:site.manage", async ({ actor }) =>
  json({ ...(await invoiceNumbering(actor)), reminderDays: settings().invoices.reminderDays }),
);

export const action = guard("staff:site.manage", (visit) =>
  handleForms(visit, {
    numbering: form(numberingSchema, async (choice, { actor }) => {
      await setInvoiceNumbering(actor, choice);
      const number = documentNumber({
        series: "INV",
        prefix: choice.prefix,
        number: choice.nextNumber,
      });
      return redirectWithSuccess(PATH, `The next invoice will be ${number}.`);
    }),
    reminders: form(
      z.object({ reminderDays: reminderDaysField }),
      async ({ reminderDays }, { actor }) => {
        await setReminderDays(actor, reminderDays);
        return redirectWithSuccess(
          PATH,
          reminderDays.length > 0
            ? `Reminders go out ${describeReminderDays(reminderDays)}.`
            : "Reminders are off.",
        );
      },
    ),
  }),
);

export default function InvoiceSettingsDialog(): ReactNode {
  const { prefix, nextNumber, isLocked, reminderDays } = useLoaderData<typeof loader>();
  return (
    <Dialog title="Invoice Numbers and Reminders">
      <Form intent="numbering" keepScroll className="grid gap-4 sm:grid-cols-2">
        <p className="col-span-full text-sm text-muted">
          The next invoice will be{" "}
          <b className="text-ink">
            {documentNumber({ series: "INV", prefix, number: nextNumber })}
          </b>
          .{" "}
          {isLocked
            ? "The numbering has been fixed since the first one was issued."
            : "To continue from another tool, change this now: it is fixed once the first one is issued."}
        </p>
        {!isLocked && (
          <>
            <TextField
              name="prefix"
              label="Prefix"
              hint="Just as it is printed, hyphen and all."
              defaultValue={prefix}
              autoComplete="off"
            />
            <TextField
              name="nextNumber"
              label="Next Number"
              defaultValue={nextNumber}
              inputMode="numeric"
              autoComplete="off"
            />
            <FormActions>
              <Button busyLabel="Saving...">Save Numbering</Button>
            </FormActions>
          </>
        )}
      </Form>
      <Form intent="reminders" keepScroll className="mt-6 grid gap-4 border-t pt-6">
        <TextField
          name="reminderDays"
          label="Reminders (days after the due date)"
          hint="An unpaid invoice is mailed again on each of these days. Leave it blank to send no reminders."
          defaultValue={reminderDays.join(", ")}
          autoComplete="off"
        />
        <FormActions>
          <Button busyLabel="Saving...">Save Reminders</Button>
        </FormActions>
      </Form>
    </Dialog>
  );
}
