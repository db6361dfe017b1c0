import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { clientFields } from "~/domain/accounts/client-reference.server";
import { formatMoney } from "~/domain/basics/format";
import { optionsOf } from "~/domain/catalog/services";
import { soldProducts, soldServices } from "~/domain/catalog/store.server";
import { adminOrderPath } from "~/domain/orders/paths";
import { readClues } from "~/domain/payments/stray-payments.server";
import { matchPayment } from "~/domain/reconciliation/match-payment.server";
import { paymentOf } from "~/domain/refunds/refundable.server";
import { ClientForm } from "~/ui/admin/clients/client-picker";
import { Button } from "~/ui/kit/button";
import { CancelLink, Dialog } from "~/ui/kit/dialog";
import { SelectField } from "~/ui/kit/field";
import { FormActions } from "~/ui/kit/form";
import { loadClientChoices } from "~/web/pages/client-picker.server";
import { productChoice } from "~/web/pages/purchase.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { searchParam } from "~/web/shared/urls";

export const loader = guard("staff:payments.manage", async (visit) => {
  const { actor, param, url } = visit;
  const { amountCents, reference } = await paymentOf(actor, null, param("paymentId"));
  const options = { services: optionsOf(soldServices()), products: optionsOf(soldProducts()) };
  const { buyer, ...bought } = readClues(reference);
  const search = url.searchParams.has("find") ? searchParam(url, "find") : (buyer ?? "");
  const clients = await loadClientChoices(visit, { search, withPeople: "all" });
  // The buyer's address could be just a part of somebody else's.
  const isDoubtful = search === buyer && !clients.options.some(({ note }) => note === buyer);
  return json({
    amountCents,
    options,
    clients: isDoubtful ? { ...clients, chosen: null } : clients,
    ...bought,
  });
});

export const action = guard("staff:payments.manage", (visit) =>
  handleForm(
    visit,
    productChoice.omit({ method: true }).extend(clientFields),
    async (match, { actor }) => {
      const orderId = await matchPayment({ actor, paymentId: visit.param("paymentId"), ...match });
      return redirectWithSuccess(adminOrderPath(orderId), "Payment matched to a new order.");
    },
    { failureText: "Failed to match payment" },
  ),
);

export default function MatchPayment(): ReactNode {
  const { amountCents, options, clients, service, product } = useLoaderData<typeof loader>();
  return (
    <Dialog
      title="Match to Client"

      description={`Makes a paid order of ${formatMoney(amountCents)}. The client gets its time and a receipt.`}
    >
      <ClientForm choices={clients} failureText="Failed to match payment">
        <p className="text-sm text-muted">
          If the address is unconfirmed, its password is cleared and its owner needs a set-password
          link.
        </p>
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
      </ClientForm>
    </Dialog>
  );
}
