import { Percent } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount } from "~/domain/basics/format";
import { rateLabel } from "~/domain/tax/compute";
import type { ListedRate, TaxSettings } from "~/domain/tax/manage.server";
import { Badge } from "../../kit/badge";
import { Button } from "../../kit/button";
import { Card } from "../../kit/card";
import { DialogLink } from "../../kit/dialog";
import { EditForm } from "../../kit/edit-form";
import { EmptyState } from "../../kit/empty-state";
import { SelectField } from "../../kit/field";
import { ActionButton, FormActions } from "../../kit/form";
import { type Column, PagedTable, TwoLines } from "../../kit/table";

function RateBadge({ isArchived, isDefault }: ListedRate): ReactNode {
  if (isArchived) return <Badge tone="grey">Archived</Badge>;
  return isDefault ? <Badge tone="green">Default</Badge> : <Badge tone="blue">In use</Badge>;
}

function RateActions({ id, name, isArchived }: ListedRate): ReactNode {
  const which = <span className="sr-only"> {name}</span>;
  return (
    <>
      <DialogLink to={id}>Edit{which}</DialogLink>
      {isArchived ? (
        <ActionButton intent="restore" hidden={{ rateId: id }}>
          Restore{which}
        </ActionButton>
      ) : (
        <DialogLink to={`${id}?archive=1`} variant="dangerGhost">
          Archive{which}
        </DialogLink>
      )}
    </>
  );
}

const COLUMNS: Column<ListedRate>[] = [
  { header: "Rate", cell: (rate) => <TwoLines main={rateLabel(rate)} /> },
  { header: "Status", cell: (rate) => <RateBadge {...rate} /> },
  { header: "Chosen for", cell: ({ clientCount }) => formatCount(clientCount, "client") },
  { header: "Actions", kind: "actions", cell: (rate) => <RateActions {...rate} /> },
];

export function TaxRatesTable({ rates }: Pick<TaxSettings, "rates">): ReactNode {
  const empty = (
    <EmptyState icon={Percent} title="No tax is charged">
      Until you add a rate, no page or document mentions tax.
    </EmptyState>
  );
  return <PagedTable caption="Tax rates" columns={COLUMNS} list={rates} empty={empty} />;
}

export function DefaultRateCard({ choices, defaultRateId }: Omit<TaxSettings, "rates">): ReactNode {
  return (
    <Card
      title="Default Rate"
      description="The shop shows it, and every client pays it, unless its Billing & Rates tab says otherwise."
    >
      <EditForm
        intent="default"
        saved={{ defaultRateId }}
        keepScroll
        className="grid max-w-md gap-4"
      >
        <SelectField
          name="defaultRateId"
          label="Default Rate"
          hideLabel
          options={choices}
          placeholder="No tax"
        />
        <FormActions>
          <Button busyLabel="Saving...">Save Default</Button>
        </FormActions>
      </EditForm>
    </Card>
  );
}
