import type { ReactNode } from "react";
import { Button } from "../kit/button";
import { Card } from "../kit/card";
import { Form, FormActions } from "../kit/form";
import { FileField } from "./import-card";

export function HistoryCard(): ReactNode {
  return (
    <Card
      title="Import Time History"
      description="Bring past work from the detailed report of Harvest, Toggl Track or Clockify, once your clients and staff are here. It changes no balance and is never billed."
    >
      <Form intent="history" acceptsFiles>
        <FileField label="Time Report" />
        <FormActions>
          <Button busyLabel="Reading...">Read Report</Button>
        </FormActions>
      </Form>
    </Card>
  );
}
