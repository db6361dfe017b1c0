import { useLocation } from "@remix-run/react";
import { FileText } from "lucide-react";
import type { ReactNode } from "react";
import type { Invoicing } from "~/web/pages/invoice-work.server";
import { Button, ButtonLink } from "../kit/button";
import { CancelLink, Dialog } from "../kit/dialog";
import { Checkbox, SelectField, TextField } from "../kit/field";
import { Form, FormActions } from "../kit/form";

export function InvoiceWorkLink({ children }: { children: string }): ReactNode {
  return (
    <ButtonLink to="?settle=invoice" preventScrollReset>
      <FileText /> {children}
    </ButtonLink>
  );
}

export function InvoiceWorkDialog({
  description,
  today,
  asksGrouping,
}: Invoicing & { description: string }): ReactNode {
  const { pathname } = useLocation();
  return (
    <Dialog title="Invoice Unbilled Work" description={description} closeTo={pathname}>
      <Form intent="invoice" hidden={{ groupBy: asksGrouping ? null : "service" }}>
        <div className="grid gap-4 sm:grid-cols-2">
          <TextField name="through" type="date" label="Up To and Including" defaultValue={today} />
          {asksGrouping && (
            <SelectField
              name="groupBy"
              label="One Line for Each"
              options={[
                { value: "project", label: "Project" },
                { value: "service", label: "Service" },
              ]}
            />
          )}
        </div>
        <Checkbox
          name="hasTimesheet"
          label="Add the detailed timesheet to the PDF"
          hint="It lists each entry, with its note."
          defaultChecked
        />
        <FormActions>
          <Button busyLabel="Drafting...">Draft for Review</Button>
          <CancelLink closeTo={pathname} />
        </FormActions>
      </Form>
    </Dialog>
  );
}
