import type { ReactNode } from "react";
import { CODE_SERVICE_BOX } from "~/domain/discounts/names";
import type { CodeForm } from "~/web/pages/discount-codes.server";
import { Button } from "../../kit/button";
import { CancelLink, Dialog } from "../../kit/dialog";
import { EditForm } from "../../kit/edit-form";
import { Checkbox, SelectField, TextField } from "../../kit/field";
import { Form, FormActions } from "../../kit/form";
import { MoneyField } from "../../kit/money-field";

const GRID = "grid grid-cols-1 gap-4 sm:grid-cols-2";

const TYPES = [
  { value: "percent", label: "A percentage off" },
  { value: "amount", label: "An amount off" },
];

function ServiceBoxes({ services }: Pick<CodeForm, "services">): ReactNode {
  if (services.length === 0) return null;
  return (
    <fieldset className="col-span-full grid gap-2 sm:grid-cols-2 sm:gap-x-4">
      <legend className="mb-2 text-sm font-semibold">
        Services <span className="font-normal text-muted">(none ticked means all)</span>
      </legend>
      {services.map(({ id, name }) => (
        <Checkbox key={id} name={CODE_SERVICE_BOX + id} label={name} />
      ))}
    </fieldset>
  );
}

function CodeFields({ saved, services, closeTo }: CodeForm): ReactNode {
  return (
    <>
      <TextField
        name="name"
        label="Code"
        hint="Case and spaces do not matter. A long one is harder to guess."
        className="col-span-full"
        autoComplete="off"
        spellCheck={false}
      />
      <SelectField name="type" label="Type" options={TYPES} />
      <MoneyField name="size" label="Percentage or Amount" hint="Off the price before tax." />
      <TextField name="startsOn" type="date" label="First Day (optional)" />
      <TextField name="endsOn" type="date" label="Last Day (optional)" />
      <TextField name="maxUses" label="Uses in All (optional)" inputMode="numeric" />
      <TextField
        name="maxUsesPerClient"
        label="Uses for Each Client (optional)"
        inputMode="numeric"
      />
      <ServiceBoxes services={services} />
      <FormActions>
        <Button busyLabel="Saving...">{saved ? "Save Changes" : "Add Code"}</Button>
        <CancelLink closeTo={closeTo} />
      </FormActions>
    </>
  );
}

export function CodeFormDialog(props: CodeForm): ReactNode {
  const { saved, closeTo } = props;
  const fields = <CodeFields {...props} />;
  if (saved) {
    return (
      <Dialog
        title="Edit Discount Code"
        description="Orders already placed keep their discount, and still count as uses."
        closeTo={closeTo}
      >
        <EditForm saved={saved} className={GRID}>
          {fields}
        </EditForm>
      </Dialog>
    );
  }
  return (
    <Dialog
      title="Add Discount Code"
      description="Without dates or limits, any client can use it from now on, again and again."
      closeTo={closeTo}
    >
      <Form className={GRID}>{fields}</Form>
    </Dialog>
  );
}
