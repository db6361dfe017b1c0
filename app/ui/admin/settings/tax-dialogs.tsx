import type { ReactNode } from "react";
import { formatCount } from "~/domain/basics/format";
import { rateLabel } from "~/domain/tax/compute";
import { typedTaxRate } from "~/domain/tax/fields";
import type { ListedRate } from "~/domain/tax/manage.server";
import { Button } from "../../kit/button";
import { CancelLink, ConfirmDialog, Dialog, SaveActions } from "../../kit/dialog";
import { EditForm } from "../../kit/edit-form";
import { TextField } from "../../kit/field";
import { Form, FormActions, HiddenFields } from "../../kit/form";

const GRID = "grid grid-cols-1 gap-4 sm:grid-cols-2";

function RateFields(): ReactNode {
  return (
    <>
      <TextField name="name" label="Name" hint="As documents print it, such as VAT." />
      <TextField name="percent" label="Percent" hint="Up to three decimals." inputMode="decimal" />
      <TextField
        name="secondName"
        label="Second Name (optional)"
        hint="For two taxes on one price, such as GST and QST."
      />
      <TextField
        name="secondPercent"
        label="Second Percent (optional)"
        hint="Of the net, like the first."
        inputMode="decimal"
      />
    </>
  );
}

export function AddRateDialog({ isFirst }: { isFirst: boolean }): ReactNode {
  return (
    <Dialog
      title="Add Tax Rate"
      description={
        isFirst && "It becomes your default rate, and is added to every new order at once."
      }
    >
      <Form className={GRID}>
        <RateFields />
        <FormActions>
          <Button busyLabel="Adding...">Add Rate</Button>
          <CancelLink />
        </FormActions>
      </Form>
    </Dialog>
  );
}

export function EditRateDialog({ rate }: { rate: ListedRate }): ReactNode {
  return (
    <Dialog
      title="Edit Tax Rate"
      description="Orders already placed and documents already issued keep their tax."
    >
      <EditForm intent="save" saved={typedTaxRate(rate)} className={GRID}>
        <RateFields />
        <SaveActions />
      </EditForm>
    </Dialog>
  );
}

export function ArchiveRateDialog({ rate }: { rate: ListedRate }): ReactNode {
  const { isDefault, clientCount } = rate;
  const sentences = [
    `${rateLabel(rate)} can no longer be chosen.`,
    isDefault && "It is your default, so new orders have no tax until you choose another.",
    !isDefault &&
      clientCount > 0 &&
      `The site's default replaces it for ${formatCount(clientCount, "client")}.`,
    "Orders already placed keep their tax, and you can restore the rate later.",
  ];
  return (
    <ConfirmDialog
      title="Archive Tax Rate"
      question={sentences.filter(Boolean).join(" ")}
      confirmLabel="Archive Rate"
    >
      <HiddenFields values={{ intent: "archive" }} />
    </ConfirmDialog>
  );
}
