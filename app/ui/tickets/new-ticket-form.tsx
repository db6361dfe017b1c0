import { type ReactNode, useState } from "react";
import type { TicketCategory } from "~/domain/tickets/services.server";
import { PRIORITY_OPTIONS } from "~/domain/tickets/ticket";
import { CancelLink } from "../kit/dialog";
import { SelectField, TextArea, TextField } from "../kit/field";
import { Form } from "../kit/form";
import { SubmitWhen } from "../kit/submit-when";
import { AttachmentsField } from "./draft-form";

interface Props {
  categories: TicketCategory[];
}

/** Every service is listed, by category, until script narrows the list to the chosen one. */
function ServiceFields({ categories }: Props): ReactNode {
  const [category, setCategory] = useState("");
  const chosen = categories.find(({ value }) => value === category);
  return (
    <>
      <SelectField
        name="category"
        label="Service Category"
        placeholder="Select a category"
        options={categories}
        onChange={(event) => setCategory(event.target.value)}
      />
      <SelectField
        // A new category starts the choice afresh.
        key={category}
        name="service"
        label="Specific Service"
        placeholder="Select a service"
        options={
          chosen?.services ??
          categories.map(({ label, services }) => ({ label, options: services }))
        }
      />
    </>
  );
}

/** `children` are fields to put first. */
export function NewTicketForm({
  categories,
  children,
}: Props & { children?: ReactNode }): ReactNode {
  return (
    <Form
      acceptsFiles
      failureText="Failed to create support ticket"
      className="grid grid-cols-1 gap-4 sm:grid-cols-2"
    >
      {children}
      <TextField name="subject" label="Subject" className="col-span-full" />
      <TextArea name="description" label="Description" rows={5} className="col-span-full" />
      <ServiceFields categories={categories} />
      <SelectField
        name="priority"
        label="Priority"
        options={PRIORITY_OPTIONS}
        defaultValue="medium"
      />
      <AttachmentsField />
      <SubmitWhen
        isReady={(values) => Boolean(values.get("service"))}
        busyLabel="Creating..."
        beside={<CancelLink />}
      >
        Create Ticket
      </SubmitWhen>
    </Form>
  );
}
