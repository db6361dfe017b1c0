import type { ReactNode } from "react";
import { centsInUnit } from "~/domain/basics/currency";
import { formatMoney } from "~/domain/basics/format";
import { withAnyService } from "~/domain/catalog/services";
import { useActiveServices } from "../hooks/use-services";
import { Button } from "../kit/button";
import { Card, Facts } from "../kit/card";
import { DownloadLink } from "../kit/download-link";
import { TextField } from "../kit/field";
import { Form, FormActions } from "../kit/form";

export function FileField({ label }: { label: string }): ReactNode {
  return (
    <TextField
      name="file"
      type="file"
      accept=".csv,.tsv,.txt,.xlsx,text/csv,text/plain"
      label={label}
      hint="Up to 10 MB. Nothing is saved until you have seen the preview."
    />
  );
}

export function UploadForm(): ReactNode {
  return (
    <Form intent="upload" acceptsFiles>
      <FileField label="CSV File or Excel Workbook" />
      <FormActions>
        <Button busyLabel="Reading...">Preview Import</Button>
        <DownloadLink href="/admin/data/template" size="md">
          Download Template
        </DownloadLink>
      </FormActions>
    </Form>
  );
}

export function ImportCard(): ReactNode {
  const services = withAnyService(useActiveServices());
  return (
    <Card
      title="Import Clients"
      description="Move in from a spreadsheet with the hours that each client has left, or from another tool's list of contacts."
    >
      <UploadForm />
      <h3 className="mt-7">Columns, in any order</h3>
      <p className="mt-1 mb-4 text-sm text-muted">
        Use one row for each client, service and expiry date. Importing the same balance again adds
        nothing. If your headings differ, you can match them in the preview.
      </p>
      <Facts
        facts={[
          ["Email", "Required"],
          ["First name, Last name", "Required for a new client with hours"],
          ["Phone, Company", "Optional"],
          ["Service", services.map(({ name }) => name).join(", ")],
          ["Hours", "Such as 1.5, 1,5 or 1:30"],
          ["Value", `Optional, such as ${formatMoney(1200 * centsInUnit())}`],
          ["Expires on", "Optional, such as 2027-03-31"],
        ]}
      />
    </Card>
  );
}
