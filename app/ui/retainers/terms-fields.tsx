import type { ReactNode } from "react";
import { currencySign } from "~/domain/basics/currency";
import { formatCount } from "~/domain/basics/format";
import { optionsOf } from "~/domain/catalog/services";
import type { SavedValues } from "~/web/shared/saved-values";
import { useRoot } from "../hooks/use-root";
import { SelectField, TextField } from "../kit/field";
import { HiddenFields } from "../kit/form";
import { MoneyField } from "../kit/money-field";

const ROLLOVER_OPTIONS = Array.from({ length: 13 }, (_, months) => ({
  value: months,
  label:
    months === 0 ? "Expire with their period" : `Roll over for ${formatCount(months, "month")}`,
}));

/** What `termsFields` reads, for a retainer or a plan. An archived service is offered only to one that has it. */
export function TermsFields({ savedService }: { savedService?: SavedValues[string] }): ReactNode {
  const services = useRoot().services.filter(
    ({ id, isArchived }) => !isArchived || id === savedService,
  );
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <TextField name="hours" label="Hours Each Month" autoComplete="off" />
      {services.length === 1 ? (
        <HiddenFields values={{ service: String(savedService ?? "") }} />
      ) : (
        <SelectField
          name="service"
          label="Service"
          placeholder="Any Service"
          options={optionsOf(services)}
        />
      )}
      <MoneyField name="fee" label={`Fee Each Month (${currencySign()})`} />
      <MoneyField
        name="overageRate"
        label={`Overage Rate (${currencySign()}/hour)`}
        hint="For work beyond the month's hours."
      />
      <SelectField name="rolloverMonths" label="Unused Hours" options={ROLLOVER_OPTIONS} />
      <TextField
        name="rolloverCap"
        label="Rollover Cap (optional)"
        hint="The most hours carried at a renewal."
        autoComplete="off"
      />
    </div>
  );
}
