import type { ReactNode } from "react";
import { KIND_RULES, type ProductKind } from "~/domain/catalog-editor/kinds";
import type { ProductDialog } from "~/web/pages/catalog.server";
import { Button } from "../../kit/button";
import { CancelLink, Dialog, SaveActions } from "../../kit/dialog";
import { EditForm } from "../../kit/edit-form";
import { TextArea, TextField } from "../../kit/field";
import { Form, FormActions } from "../../kit/form";

const GRID = "grid grid-cols-1 gap-4 sm:grid-cols-2";

function ProductFields({ kind }: { kind: ProductKind }): ReactNode {
  const { unit, hasCard, canExpire } = KIND_RULES[kind];
  return (
    <>
      {kind === "package" && (
        <TextField name="name" label="Name" className="col-span-full" autoComplete="off" />
      )}
      <TextField
        name="length"
        label={unit === "hours" ? "Hours" : "Minutes"}
        hint={unit === "hours" ? "Such as 10 or 1:30." : "From 5 to 480."}
        autoComplete="off"
      />
      <TextField
        name="discount"
        label="Discount (optional)"
        hint="Percent off the hourly rate."
        inputMode="numeric"
      />
      {canExpire && (
        <TextField
          name="validMonths"
          label="Months Valid (optional)"
          hint="From the day that the hours are added. Left empty, they never expire."
          inputMode="numeric"
        />
      )}
      {hasCard && (
        <>
          <TextField name="badge" label="Badge (optional)" hint="Such as Most Popular." />
          <TextArea
            name="features"
            label="Features (optional)"
            hint="One to a line, six at most."
            className="col-span-full"
          />
        </>
      )}
    </>
  );
}

export function ProductFormDialog({ kind, saved }: ProductDialog): ReactNode {
  const { noun } = KIND_RULES[kind];
  if (saved) {
    return (
      <Dialog
        title={`Edit ${noun}`}
        description="Orders already placed keep their time, price and validity."
      >
        <EditForm saved={saved} className={GRID}>
          <ProductFields kind={kind} />
          <SaveActions />
        </EditForm>
      </Dialog>
    );
  }
  return (
    <Dialog title={`Add ${noun}`} description="It goes on sale at once.">
      <Form className={GRID}>
        <ProductFields kind={kind} />
        <FormActions>
          <Button busyLabel="Adding...">Add {noun}</Button>
          <CancelLink />
        </FormActions>
      </Form>
    </Dialog>
  );
}
