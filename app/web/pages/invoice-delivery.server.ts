import type { TypedResponse } from "@remix-run/node";
import { z } from "zod";
import type { Principal } from "~/domain/access/principal";
import { switchReminders } from "~/domain/delivery/reminders.server";
import { sendInvoiceAgain, switchLink } from "~/domain/delivery/send.server";
import { adminOrderPath } from "~/domain/orders/paths";
import { form, type FormHandler } from "../request/forms.server";
import { redirectWithSuccess } from "../request/toast.server";

type Handler = FormHandler<TypedResponse<never>>;

/** The forms of the Delivery card on an order's page, by intent. */
export function deliveryForms(orderId: string): Record<string, Handler> {
  function button(
    act: (change: { actor: Principal; orderId: string }) => Promise<string>,
  ): Handler {
    return form(z.object({}), async (_values, { actor }) =>
      redirectWithSuccess(adminOrderPath(orderId), await act({ actor, orderId })),
    );
  }
  const link = (isOn: boolean, done: string): Handler =>
    button((change) => switchLink({ ...change, isOn }).then(() => done));
  const reminders = (isOn: boolean, done: string): Handler =>
    button((change) => switchReminders({ ...change, isOn }).then(() => done));
  return {
    "send-again": button(
      async (change) => `The invoice is on its way to ${await sendInvoiceAgain(change)}.`,
    ),
    "issue-link": link(
      true,
      "The invoice has a new link, and no earlier one works. Send it again to pass the new one on.",
    ),
    "revoke-link": link(false, "The link no longer works."),
    "pause-reminders": reminders(false, "Reminders are paused for this invoice."),
    "resume-reminders": reminders(true, "Reminders are on for this invoice."),
  };
}
