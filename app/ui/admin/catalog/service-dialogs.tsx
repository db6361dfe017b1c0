import type { ReactNode } from "react";
import { currencySign } from "~/domain/basics/currency";
import type { ArchiveEffects } from "~/domain/catalog-editor/archive-effects.server";
import { ANY_SERVICE } from "~/domain/catalog/services";
import type { SavedValues } from "~/web/shared/saved-values";
import { Button } from "../../kit/button";
import { CancelLink, ConfirmDialog, Dialog, SaveActions } from "../../kit/dialog";
import { EditForm } from "../../kit/edit-form";
import { SelectField, TextArea, TextField } from "../../kit/field";
import { Form, FormActions, HiddenFields } from "../../kit/form";
import { MoneyField } from "../../kit/money-field";
import { Notice } from "../../kit/notice";
import { TwoLines } from "../../kit/table";
import { ColorField, IconField } from "./look-fields";
import type { IconImages } from "./services-tab";

const GRID = "grid grid-cols-1 gap-4 sm:grid-cols-2";
const LIST_PATH = "/admin/catalog";

interface FormDialogProps {
  saved: SavedValues;
  icons: IconImages;
}

function ServiceFields({
  icons,
  isAny = false,
}: {
  icons: IconImages;
  isAny?: boolean;
}): ReactNode {
  const uses = [
    { value: "sold", label: "Sold in the shop" },
    { value: "unsold", label: isAny ? "Not sold" : "For logging only" },
  ];
  return (
    <>
      {!isAny && (
        <TextField name="name" label="Name" className="col-span-full" autoComplete="off" />
      )}
      <MoneyField name="rate" label={`Rate (${currencySign()}/hour)`} />
      <SelectField name="use" label="Use" options={uses} />
      <TextArea
        name="description"
        label="Description (optional)"
        rows={2}
        className="col-span-full"
      />
      <TextArea
        name="points"
        label="Points (optional)"
        hint="One to a line, six at most."
        rows={3}
        className="col-span-full"
      />
      <IconField icons={icons} />
      {!isAny && <ColorField />}
    </>
  );
}

export function AddServiceDialog({ saved, icons }: FormDialogProps): ReactNode {
  return (
    <Dialog
      title="Add Service"
      description="Your sessions, hours and packages are priced at its rate."
    >
      <Form defaults={{ icon: String(saved.icon), color: String(saved.color) }} className={GRID}>
        <ServiceFields icons={icons} />
        <FormActions>
          <Button busyLabel="Adding...">Add Service</Button>
          <CancelLink />
        </FormActions>
      </Form>
    </Dialog>
  );
}

export function EditServiceDialog({
  id,
  saved,
  icons,
}: FormDialogProps & { id: string }): ReactNode {
  const isAny = id === ANY_SERVICE;
  return (
    <Dialog
      title={isAny ? "Hours for Any Service" : "Edit Service"}
      description={
        isAny
          ? "They pay for every service, the dearest too. The shop sells them as hours, packages and quick orders."
          : "A new rate holds for orders and work from today."
      }
    >
      <EditForm
        intent="save"
        saved={saved}
        hidden={isAny ? { name: String(saved.name) } : undefined}
        className={GRID}
      >
        <ServiceFields icons={icons} isAny={isAny} />
        <SaveActions />
      </EditForm>
    </Dialog>
  );
}

export function ArchiveServiceDialog({
  name,
  effects,
}: {
  name: string;
  effects: ArchiveEffects;
}): ReactNode {
  const { obstacle, touches, emptiesShop } = effects;
  if (obstacle) {
    return (
      <Dialog title="This Cannot Be Archived" size="sm" closeTo={LIST_PATH}>
        <p className="mb-5">{obstacle}</p>
        <CancelLink closeTo={LIST_PATH}>Back to Catalogue</CancelLink>
      </Dialog>
    );
  }
  return (
    <ConfirmDialog
      title="Archive Service"
      question={`${name} can no longer be bought, or chosen for anything new. Its history stays, and you can restore it.`}
      confirmLabel="Archive Service"
      closeTo={LIST_PATH}
    >
      <HiddenFields values={{ intent: "archive" }} />
      {touches.length === 0 ? (
        <p className="text-sm text-muted">
          No hours, sessions, retainers, plans or clients’ own rates depend on it.
        </p>
      ) : (
        <ul className="divide-y rounded-control border text-sm">
          {touches.map(({ what, outcome }) => (
            <li key={what} className="px-4 py-2.5">
              <TwoLines main={what} note={outcome} />
            </li>
          ))}
        </ul>
      )}
      {emptiesShop && (
        <Notice tone="yellow">No other service is sold, so the shop will have none.</Notice>
      )}
    </ConfirmDialog>
  );
}
