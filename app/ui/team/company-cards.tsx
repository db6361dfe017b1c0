import type { ReactNode } from "react";
import { Button } from "../kit/button";
import { Card } from "../kit/card";
import { EditForm } from "../kit/edit-form";
import { TextField } from "../kit/field";
import { ActionButton, Form, FormActions } from "../kit/form";

export function CompanyCard({ name }: { name: string | null }): ReactNode {
  return (
    <Card
      title="Company"
      description="Shown to people who are invited, and printed on new invoices and receipts."
    >
      <EditForm intent="rename" saved={{ name }} keepScroll>
        <TextField name="name" label="Company Name (optional)" autoComplete="organization" />
        <FormActions>
          <Button busyLabel="Saving...">Save Name</Button>
        </FormActions>
      </EditForm>
    </Card>
  );
}

export function InvoiceRecipientsCard({ addresses }: { addresses: string[] }): ReactNode {
  return (
    <Card
      title="Invoices by Email"
      description="Managers and billing people get every invoice and receipt. An address added here gets them as PDFs, with no account."
    >
      {addresses.length > 0 && (
        <ul className="mb-4 divide-y border-y text-sm">
          {addresses.map((email) => (
            <li key={email} className="flex items-center justify-between gap-4 py-2">
              <span className="min-w-0 font-semibold wrap-anywhere">{email}</span>
              <ActionButton
                intent="remove-recipient"
                hidden={{ email }}
                variant="dangerGhost"
                className="shrink-0"
              >
                Remove<span className="sr-only"> {email}</span>
              </ActionButton>
            </li>
          ))}
        </ul>
      )}
      <Form intent="add-recipient" keepScroll resetOnSuccess>
        <TextField name="email" type="email" label="Extra Address" autoComplete="off" required />
        <FormActions>
          <Button variant="secondary" busyLabel="Adding...">
            Add Address
          </Button>
        </FormActions>
      </Form>
    </Card>
  );
}
