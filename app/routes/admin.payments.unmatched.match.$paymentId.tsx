import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { clientFields } from "~/domain/accounts/client-reference.server";
import { choiceField, lineField } from "~/domain/basics/fields";
import { formatMoney } from "~/domain/basics/format";
import { idsOf, optionsOf } from "~/domain/catalog/services";
import { balanceServiceIds, catalog } from "~/domain/catalog/store.server";
import { adminOrderPath } from "~/domain/orders/paths";
import { paidAnInvoice, readClues } from "~/domain/payments/stray-payments.server";
import {
  matchChoices,
  matchPayment,
  matchToInvoice,
} from "~/domain/reconciliation/match-payment.server";
import { paymentOf } from "~/domain/refunds/refundable.server";
import { matchToPlan, plansToMatch } from "~/domain/shop/match-plan.server";
import { ClientForm } from "~/ui/admin/clients/client-picker";
import { Button } from "~/ui/kit/button";
import { CancelLink, Dialog } from "~/ui/kit/dialog";
import { SelectField, TextField } from "~/ui/kit/field";
import { Form, FormActions } from "~/ui/kit/form";
import { loadClientChoices } from "~/web/pages/client-picker.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { searchParam } from "~/web/shared/urls";

export const loader = guard("staff:payments.manage", async (visit) => {
  const { actor, param, url } = visit;
  const { amountCents, reference } = await paymentOf(actor, null, param("paymentId"));
  const { buyer, ...bought } = readClues(reference);
  const { services, products } = matchChoices(bought);
  const options = { services: optionsOf(services), products: optionsOf(products) };
  const search = url.searchParams.has("find") ? searchParam(url, "find") : (buyer ?? "");
  const clients = await loadClientChoices(visit, { search, withPeople: "all" });
  // The buyer's address could be just a part of somebody else's.
  const isDoubtful = search === buyer && !clients.options.some(({ note }) => note === buyer);
  return json({
    amountCents,
    options,
    clients: isDoubtful ? { ...clients, chosen: null } : clients,
    isForInvoice: paidAnInvoice(reference),
    plans: bought.product === "plan" ? await plansToMatch(actor) : null,
    ...bought,
  });
});

const FAILURE = { failureText: "Failed to match payment" };

export const action = guard("staff:payments.manage", (visit) => {
  const paymentId = visit.param("paymentId");
  return handleForms(visit, {
    purchase: form(
      z.object({
        service: choiceField(balanceServiceIds(), "Choose one of the listed services"),
        product: choiceField(idsOf(catalog().products), "Choose one of the listed products"),
        ...clientFields,
      }),
      async (match, { actor }) => {
        const orderId = await matchPayment({ actor, paymentId, ...match });
        return redirectWithSuccess(adminOrderPath(orderId), "Payment matched to a new order.");
      },
      FAILURE,
    ),
    plan: form(
      z.object({ ...clientFields, plan: lineField("Plan") }),
      async ({ plan: planId, ...buyer }, { actor }) => {
        const orderId = await matchToPlan({ actor, paymentId, planId, ...buyer });
        return redirectWithSuccess(adminOrderPath(orderId), "Payment matched to a new order.");
      },
      FAILURE,
    ),
    invoice: form(
      z.object({ number: lineField("Invoice number") }),
      async ({ number }, { actor }) => {
        const orderId = await matchToInvoice({ actor, paymentId, number });
        return redirectWithSuccess(adminOrderPath(orderId), "Payment matched to the invoice.");
      },
      FAILURE,
    ),
  });
});

function MatchToInvoice({ amountCents }: { amountCents: number }): ReactNode {
  return (
    <Dialog
      title="Match to Client"
      size="sm"
      description={`This ${formatMoney(amountCents)} paid an invoice that is missing here. Issue that invoice again, then give its new number.`}
    >
      <Form {...FAILURE} hidden={{ intent: "invoice" }}>
        <TextField name="number" label="Invoice number" required autoComplete="off" />
        <FormActions>
          <Button busyLabel="Matching...">Apply Payment</Button>
          <CancelLink />
        </FormActions>
      </Form>
    </Dialog>
  );
}

export default function MatchPayment(): ReactNode {
  const { amountCents, options, clients, service, product, isForInvoice, plans } =
    useLoaderData<typeof loader>();
  if (isForInvoice) return <MatchToInvoice amountCents={amountCents} />;
  return (
    <Dialog
      title="Match to Client"

      description={`Makes a paid order of ${formatMoney(amountCents)}. The client gets its time and a receipt.`}
    >
      <ClientForm
        intent={plans ? "plan" : undefined}
        choices={clients}
        failureText="Failed to match payment"
      >
        <p className="text-sm text-muted">
          If the address is unconfirmed, its password is cleared and its owner needs a set-password
          link.
        </p>
        {plans ? (
          <SelectField
            name="plan"
            label="Plan"
            placeholder="Select a plan"
            options={plans}
            hint="Its retainer begins today at the fee that was paid, and is invoiced until a card is saved. If the plan is missing too, the owner must add it again."
          />
        ) : (
          <>
            {" "}
            <SelectField
              name="service"
              label="Service"
              placeholder={options.services.length > 1 ? "Select a service" : undefined}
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
          </>
        )}
        <FormActions>
          <Button busyLabel="Matching...">Create Order</Button>
          <CancelLink />
        </FormActions>
      </ClientForm>
    </Dialog>
  );
}
