import type { ReactNode } from "react";
import { Checkbox, SelectField, TextField } from "../../kit/field";

export function NameField(): ReactNode {
  return (
    <TextField
      name="name"
      label="Name"
      hint="The client sees it, on invoices too."
      autoComplete="off"
    />
  );
}

export function BillingFields({ offersCard }: { offersCard: boolean }): ReactNode {
  return (
    <>
      <TextField name="poNumber" label="PO Number (optional)" autoComplete="off" />
      <Checkbox
        name="needsReview"
        label="Leave each renewal as a draft"
        hint="Its hours open on time, and the invoice waits until you issue it."
      />
      {offersCard && (
        <Checkbox
          name="chargesCard"
          label="Charge the client's saved card"
          hint="Any of its invoices that is unpaid is then charged at once. Otherwise they pay each one themselves."
        />
      )}
    </>
  );
}

const DAY_OPTIONS = Array.from({ length: 31 }, (_, index) => ({
  value: index + 1,
  label: `Day ${index + 1} of each month`,
}));

export function StartFields({ today }: { today: string }): ReactNode {
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <TextField name="startsOn" label="Start Date" type="date" defaultValue={today} />
      <SelectField
        name="renewalDay"
        label="Renews On"
        placeholder="The day of its start"
        options={DAY_OPTIONS}
        hint="Another day prorates the first period."
      />
    </div>
  );
}
