import { json } from "@remix-run/node";
import type { ReactNode } from "react";
import { z } from "zod";
import { lineField, optional } from "~/domain/basics/fields";
import { adminOrderPath } from "~/domain/orders/paths";
import { markOrderPaid } from "~/domain/payments/close-order.server";
import { Button } from "~/ui/kit/button";
import { CancelLink, Dialog } from "~/ui/kit/dialog";
import { TextField } from "~/ui/kit/field";
import { Form, FormActions } from "~/ui/kit/form";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

export const loader = guard("staff:payments.manage", () => json(null));

export const action = guard("staff:payments.manage", (visit) =>
  handleForm(
    visit,
    z.object({ reference: optional(lineField("Reference")) }),
    async ({ reference }, { actor }) => {
      const orderId = visit.param("orderId");
      await markOrderPaid({ actor, orderId, reference });
      return redirectWithSuccess(adminOrderPath(orderId), "Order marked as paid.");
    },
    { failureText: "Failed to mark the order paid" },
  ),
);

export default function MarkPaid(): ReactNode {
  return (
    <Dialog
      title="Mark Paid"
      size="sm"
      description="Do this once the full amount has arrived. The client gets a receipt, and any time that the order buys."
    >
      <Form failureText="Failed to mark the order paid">
        <TextField
          name="reference"
          label="Reference (optional)"
          hint="Such as a transfer or check number. The client sees it."
        />
        <FormActions>
          <Button busyLabel="Saving...">Mark Paid</Button>
          <CancelLink />
        </FormActions>
      </Form>
    </Dialog>
  );
}
