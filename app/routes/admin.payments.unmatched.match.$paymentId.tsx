import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { emailField } from "~/domain/basics/fields";
import { formatMoney } from "~/domain/basics/format";
import { optionsOf } from "~/domain/catalog/services";
import { soldProducts, soldServices } from "~/domain/catalog/store.server";
import { adminOrderPath } from "~/domain/orders/paths";
import { readClues } from "~/domain/payments/stray-payments.server";
import { matchPayment } from "~/domain/reconciliation/match-payment.server";
import { paymentOf } from "~/domain/refunds/refundable.server";
import { Button } from "~/ui/kit/button";
import { CancelLink, Dialog } from "~/ui/kit/dialog";
import { SelectField, TextField } from "~/ui/kit/field";
import { Form, FormActions } from "~/ui/kit/form";
import { productChoice } from "~/web/pages/purchase.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

export const loader = guard("staff:payments.manage", async ({ actor, param }) => {
  const { amountCents, reference } = await paymentOf(actor, null, param("paymentId"));
  const options = { services: optionsOf(soldServices()), products: optionsOf(soldProducts()) };
  return json({ amountCents, options, ...readClues(reference) });
});

export const action = guard("staff:payments.manage", (visit) =>
  handleForm(
    visit,
    productChoice.omit({ method: true }).extend({ email: emailField }),
    async (match, { actor }) => {
      const orderId = await matchPayment({ actor, paymentId: visit.param("paymentId"), ...match });
      return redirectWithSuccess(adminOrderPath(orderId), "Payment matched to a new order.");
    },
    { failureText: "Failed to match payment" },
  ),
);

export default function MatchPayment(): ReactNode {
  const { amountCents, options, buyer, service, product } = useLoaderData<typeof loader>();
  return (
    <Dialog
      title="Match to Client"
      size="sm"
      description={`Makes a paid order of ${formatMoney(amountCents)}. The client gets its time and a receipt.`}
    >
      <Form failureText="Failed to match payment">
        <TextField
          name="email"
          type="email"
          label="Client Email"
          defaultValue={buyer}
          hint="If the address is unconfirmed, its password is cleared and its owner needs a set-password link."
        />
        <SelectField
          name="service"
          label="Service"
          placeholder="Select a service"
          options={options.services}
          defaultValue={service}
        />
        <SelectField
          name="product"
          label="Product"
          placeholder="Select a product"
          options={options.products}
          defaultValue={product}
        />
        <FormActions>
          <Button busyLabel="Matching...">Create Order</Button>
          <CancelLink />
        </FormActions>
      </Form>
    </Dialog>
  );
}
