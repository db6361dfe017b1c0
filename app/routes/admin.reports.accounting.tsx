import { json } from "@remix-run/node";
import { useLoaderData, useLocation } from "@remix-run/react";
import { Fragment, type ReactNode } from "react";
import { REPORTS_PATH } from "~/domain/reports/month-end/report";
import {
  namesForm,
  namesSchema,
  saveAccountingNames,
} from "~/domain/transfer/accounting/names-form.server";
import { accountingNames } from "~/domain/transfer/accounting/names.server";
import { Button } from "~/ui/kit/button";
import { Card } from "~/ui/kit/card";
import { CancelLink } from "~/ui/kit/dialog";
import { EditForm } from "~/ui/kit/edit-form";
import { SelectField, TextField } from "~/ui/kit/field";
import { FormActions } from "~/ui/kit/form";
import { Page } from "~/ui/kit/page";
import { onlyEdits } from "~/web/request/edits.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Accounting Files");

export const loader = guard("staff:payments.manage", async ({ actor }) =>
  json(namesForm(await accountingNames(actor))),
);

export const action = guard("staff:payments.manage", async (visit) => {
  const names = await accountingNames(visit.actor);
  const schema = onlyEdits(namesSchema(names), () => namesForm(names).saved);
  return handleForm(visit, schema, async (values, { actor }) => {
    await saveAccountingNames(actor, values);
    return redirectWithSuccess(
      REPORTS_PATH + visit.url.search,
      "Saved. The next files use these names.",
    );
  });
});

const DATE_ORDERS = [
  { value: "mdy", label: "Month/day/year" },
  { value: "dmy", label: "Day/month/year" },
  { value: "ymd", label: "Year-month-day" },
];

export default function AccountingNames(): ReactNode {
  const { saved, taxFields } = useLoaderData<typeof loader>();
  const back = REPORTS_PATH + useLocation().search;
  return (
    <Page
      title="Accounting Files"
      description="Type each name exactly as your books have it. One left empty takes its default."
    >
      <Card className="max-w-3xl">
        <EditForm saved={saved} className="grid grid-cols-1 gap-5 sm:grid-cols-2">
          <TextField name="accountCode" label="Sales Account Code in Xero" />
          <TextField name="item" label="Product or Service in QuickBooks" />
          {taxFields.map(({ label, xero, quickBooks }) => (
            <Fragment key={label}>
              <TextField name={xero} label={`“${label}” in Xero`} className="sm:col-start-1" />
              {quickBooks && <TextField name={quickBooks} label={`“${label}” in QuickBooks`} />}
            </Fragment>
          ))}
          <SelectField
            name="dateOrder"
            label="Dates"
            options={DATE_ORDERS}
            hint="Xero expects the order of your organisation's country. QuickBooks asks."
            className="sm:col-start-1"
          />
          <FormActions>
            <Button busyLabel="Saving...">Save Changes</Button>
            <CancelLink closeTo={back} />
          </FormActions>
        </EditForm>
      </Card>
    </Page>
  );
}
