import type { ReactNode } from "react";
import { currencySign } from "~/domain/basics/currency";
import { formatMoney } from "~/domain/basics/format";
import type { ClientDetails } from "~/domain/clients/file.server";
import type { TreatmentChoice } from "~/domain/clients/tax-treatment.server";
import { type ServiceRate, typedRates } from "~/domain/clients/typed-rates";
import { useStaffCan } from "../../hooks/use-can";
import { useServiceName } from "../../hooks/use-services";
import { Button } from "../../kit/button";
import { Card, Facts } from "../../kit/card";
import { EditForm } from "../../kit/edit-form";
import { SelectField, TextArea, TextField } from "../../kit/field";
import { FormActions } from "../../kit/form";
import { MoneyField } from "../../kit/money-field";

function SaveButton({ children }: { children: string }): ReactNode {
  return (
    <FormActions>
      <Button busyLabel="Saving...">{children}</Button>
    </FormActions>
  );
}

function RatesCard({ rates }: { rates: ServiceRate[] }): ReactNode {
  const serviceName = useServiceName();
  const can = useStaffCan();
  const canEdit = can("clients.manage");
  const description =
    "A client's own hourly rate beats the list rate. Orders already placed keep their price.";
  return (
    <Card title="Own Rates" description={description}>
      {canEdit ? (
        <EditForm
          intent="rates"
          saved={typedRates(rates)}
          keepScroll
          className="grid grid-cols-1 gap-4 sm:grid-cols-2"
        >
          {rates.map(({ service, listCents }) => (
            <MoneyField
              key={service}
              name={service}
              label={`${serviceName(service)} (${currencySign()})`}
              hint={`Empty means ${formatMoney(listCents)}.`}
            />
          ))}
          <SaveButton>Save Rates</SaveButton>
        </EditForm>
      ) : (
        <Facts
          facts={rates.map(({ service, listCents, ownCents }) => [
            serviceName(service),
            ownCents === null ? `${formatMoney(listCents)} (list)` : formatMoney(ownCents),
          ])}
        />
      )}
    </Card>
  );
}

function TaxCard({ tax, options }: TreatmentChoice): ReactNode {
  return (
    <Card
      title="Tax"
      description="It applies to new orders and invoices. The client cannot change it."
    >
      <EditForm intent="tax" saved={{ tax }} keepScroll>
        <SelectField
          name="tax"
          label="Tax Treatment"
          options={options}
          hint="Reverse charge adds no tax, and prints a note with your tax ID and the client's."
        />
        <SaveButton>Save Tax Treatment</SaveButton>
      </EditForm>
    </Card>
  );
}

export function ClientBillingTab({
  billing: { termsDays, ...billing },
  rates,
  treatment,
}: ClientDetails): ReactNode {
  return (
    <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-2">
      <Card
        title="Billing Details"
        description="Printed on new invoices and receipts. Those already issued do not change."
      >
        <EditForm intent="billing" saved={billing} keepScroll>
          <TextField
            name="billingName"
            label="Billing Name (optional)"
            hint="Leave it empty to use the client's name."
          />
          <TextArea name="billingAddress" label="Billing Address (optional)" rows={3} />
          <TextField name="billingTaxId" label="Tax ID (optional)" />
          <SaveButton>Save Billing Details</SaveButton>
        </EditForm>
      </Card>
      <div className="grid grid-cols-1 gap-6">
        <Card
          title="Payment Terms"
          description="A client on terms may pay by invoice, and each new invoice shows when it is due. Its hours are added as soon as it is issued."
        >
          <EditForm intent="terms" saved={{ termsDays }} keepScroll>
            <TextField
              name="termsDays"
              label="Days to Pay (optional)"
              inputMode="numeric"
              hint="Leave it empty for no terms. 0 means due at once."
            />
            <SaveButton>Save Terms</SaveButton>
          </EditForm>
        </Card>
        {treatment && <TaxCard {...treatment} />}
        <RatesCard rates={rates} />
      </div>
    </div>
  );
}
