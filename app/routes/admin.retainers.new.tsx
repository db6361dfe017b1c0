import { json } from "@remix-run/node";
import { useLoaderData, useLocation } from "@remix-run/react";
import type { ReactNode } from "react";
import { businessDate } from "~/domain/settings/books.server";
import { ClientForm } from "~/ui/admin/clients/client-picker";
import { BillingFields, NameField, StartFields } from "~/ui/admin/retainers/retainer-fields";
import { Button } from "~/ui/kit/button";
import { CancelLink, Dialog } from "~/ui/kit/dialog";
import { FormActions } from "~/ui/kit/form";
import { TermsFields } from "~/ui/retainers/terms-fields";
import { loadClientChoices } from "~/web/pages/client-picker.server";
import { handleStart } from "~/web/pages/retainers.server";
import { guard } from "~/web/request/gate.server";
import { backParam } from "~/web/shared/urls";

export const loader = guard("staff:payments.manage", async (visit) =>
  json({ clients: await loadClientChoices(visit), today: businessDate() }),
);

export const action = guard("staff:payments.manage", handleStart);

export default function NewRetainer(): ReactNode {
  const { clients, today } = useLoaderData<typeof loader>();
  const closeTo = backParam(useLocation());
  return (
    <Dialog title="New Retainer" closeTo={closeTo}>
      <ClientForm choices={clients}>
        <NameField />
        <TermsFields />
        <StartFields today={today} />
        <BillingFields offersCard={false} />
        <p className="text-sm text-muted">
          The client is mailed these terms. Unless you leave it as a draft, each invoice is issued
          and mailed as its period begins: the first at once, if that is today or earlier. Several
          past periods wait as drafts.
        </p>
        <FormActions>
          <Button busyLabel="Starting...">Start Retainer</Button>
          <CancelLink closeTo={closeTo} />
        </FormActions>
      </ClientForm>
    </Dialog>
  );
}
