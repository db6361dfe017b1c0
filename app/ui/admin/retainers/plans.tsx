import { Repeat } from "lucide-react";
import type { ReactNode } from "react";
import { formatHours, formatMoney } from "~/domain/basics/format";
import type { Paged } from "~/domain/basics/paging";
import { ANY_SERVICE } from "~/domain/catalog/services";
import { PLANS_PATH } from "~/domain/shop/plan-paths";
import type { ListedPlan } from "~/domain/shop/plans.server";
import type { SavedValues } from "~/web/shared/saved-values";
import { Badge } from "../../kit/badge";
import { Button } from "../../kit/button";
import { CancelLink, Dialog, DialogLink } from "../../kit/dialog";
import { EditForm } from "../../kit/edit-form";
import { EmptyState } from "../../kit/empty-state";
import { TextField } from "../../kit/field";
import { ActionButton, Form, FormActions } from "../../kit/form";
import { ServiceName } from "../../kit/service-name";
import { type Column, PagedTable, TwoLines } from "../../kit/table";
import { TermsFields } from "../../retainers/terms-fields";

function PlanBadge({ isOffered, isWithdrawn }: ListedPlan): ReactNode {
  if (isOffered) return <Badge tone="green">In the shop</Badge>;
  return <Badge>{isWithdrawn ? "Withdrawn" : "Service archived"}</Badge>;
}

function PlanActions({ id, name, isWithdrawn }: ListedPlan): ReactNode {
  const which = <span className="sr-only"> {name}</span>;
  return (
    <>
      <DialogLink to={`${PLANS_PATH}/${id}`}>Edit{which}</DialogLink>
      <ActionButton intent={isWithdrawn ? "offer" : "withdraw"} hidden={{ planId: id }}>
        {isWithdrawn ? "Offer Again" : "Withdraw"}
        {which}
      </ActionButton>
    </>
  );
}

const COLUMNS: Column<ListedPlan>[] = [
  {
    header: "Plan",
    cell: ({ name, service }) => (
      <TwoLines main={name} note={<ServiceName service={service ?? ANY_SERVICE} />} />
    ),
  },
  {
    header: "Hours",
    cell: (plan) => <TwoLines main={formatHours(plan.minutes)} note={plan.rollover} />,
  },
  { header: "Fee", kind: "number", cell: ({ feeCents }) => formatMoney(feeCents) },
  { header: "Overage", kind: "number", cell: (plan) => formatMoney(plan.overageRateCents) },
  { header: "Retainers", kind: "number", cell: ({ retainerCount }) => retainerCount },
  { header: "Status", cell: (plan) => <PlanBadge {...plan} /> },
  { header: "Actions", kind: "actions", cell: (plan) => <PlanActions {...plan} /> },
];

export function PlansTable({ plans }: { plans: Paged<ListedPlan> }): ReactNode {
  const empty = (
    <EmptyState icon={Repeat} title="The shop offers no plans">
      Add one, and clients can start a retainer by themselves.
    </EmptyState>
  );
  return <PagedTable caption="Plans" columns={COLUMNS} list={plans} empty={empty} />;
}

function PlanFields({ submit, saved }: { submit: string; saved?: SavedValues }): ReactNode {
  return (
    <>
      <TextField name="name" label="Name" autoComplete="off" />
      <TextField
        name="description"
        label="Description (optional)"
        hint="A sentence or two for its card."
      />
      <TermsFields savedService={saved?.service} />
      <FormActions>
        <Button busyLabel="Saving...">{submit}</Button>
        <CancelLink closeTo={PLANS_PATH} />
      </FormActions>
    </>
  );
}

export function AddPlanDialog(): ReactNode {
  return (
    <Dialog
      title="Add Plan"
      description="The shop offers it to everyone at once. Prices are before any tax."
      closeTo={PLANS_PATH}
    >
      <Form intent="add">
        <PlanFields submit="Add Plan" />
      </Form>
    </Dialog>
  );
}

export function EditPlanDialog({ saved }: { saved: SavedValues }): ReactNode {
  return (
    <Dialog
      title="Edit Plan"
      description="Clients who have bought it keep the terms that they agreed to."
      closeTo={PLANS_PATH}
    >
      <EditForm intent="save" saved={saved}>
        <PlanFields submit="Save Changes" saved={saved} />
      </EditForm>
    </Dialog>
  );
}
