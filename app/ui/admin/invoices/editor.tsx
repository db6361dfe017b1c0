import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { clientPath } from "~/domain/accounts/client-label";
import { addDays } from "~/domain/basics/days";
import { formatCount, formatDate } from "~/domain/basics/format";
import type { Editor } from "~/domain/invoice-editor/editor.server";
import { invoiceEditorPath } from "~/domain/orders/paths";
import { quotePath } from "~/domain/quotes/quote";
import { retainerPath } from "~/domain/retainers/standing";
import { Button, buttonClass } from "../../kit/button";
import { Card } from "../../kit/card";
import { EditForm } from "../../kit/edit-form";
import { Checkbox, TextArea, TextField } from "../../kit/field";
import { Form, FormActions } from "../../kit/form";
import { Notice } from "../../kit/notice";
import { Page } from "../../kit/page";
import { LinesCard } from "./lines-card";

function dueHint({ termsDays, today }: Editor): string {
  if (!termsDays) return "If blank, it is due on the day of issue.";
  return `If blank, the client's terms apply: ${formatCount(termsDays, "day")}, or ${formatDate(addDays(today, termsDays))} if it is issued today.`;
}

function DetailsCard({ editor }: { editor: Editor }): ReactNode {
  return (
    <Card title="Details">
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField name="dueOn" label="Due Date" type="date" hint={dueHint(editor)} />
        <TextField
          name="poNumber"
          label="PO Number (optional)"
          hint="The client's own reference."
          autoComplete="off"
        />
        <TextArea
          name="note"
          label="Note (optional)"
          hint="Printed under the total."
          rows={2}
          className="col-span-full"
        />
        {editor.heldLineIds.length > 0 && (
          <Checkbox
            name="hasTimesheet"
            label="Attach the detailed timesheet"
            hint="The PDF then lists each entry's date, who did it, its project or service, its note and its time."
            className="col-span-full"
          />
        )}
        {editor.quote && (
          <Checkbox
            name="countsTowardQuote"
            label={`This is for quote ${editor.quote.number}`}
            hint="It names the quote, and counts toward what was quoted. Untick it for other work."
            className="col-span-full"
          />
        )}
      </div>
    </Card>
  );
}

export function DeleteDraft({ editor }: { editor: Editor }): ReactNode {
  return (
    <details className="border-t pt-4">
      <summary
        className={buttonClass({
          variant: "dangerGhost",
          size: "sm",
          className: "cursor-pointer list-none",
        })}
      >
        Delete Draft
      </summary>
      <Form intent="delete" className="mt-3 grid justify-items-start gap-3 text-sm">
        <p>
          This cannot be undone.{" "}
          {editor.heldLineIds.length > 0 && "Its logged work becomes unbilled again. "}
          {editor.retainerId &&
            "Its period is then never billed, and the hours of that period leave the client's balance."}
        </p>
        <Button variant="danger" size="sm" busyLabel="Deleting...">
          Delete for Good
        </Button>
      </Form>
    </details>
  );
}

/** The form of an invoice or a quote. */
export function EditorForm({
  editor,
  previewLabel,
  children,
}: {
  editor: Editor;
  previewLabel: string;
  children: ReactNode;
}): ReactNode {
  return (
    <EditForm
      name="invoice"
      saved={editor.saved}
      // Back would show a blank editor, as if the draft were lost.
      replace={editor.orderId === null || undefined}
      hidden={{ client: editor.client?.id, usualTax: editor.tax.rate?.id }}
      className="grid grid-cols-1 gap-6"
    >
      {/* Enter presses a form's first button, which would otherwise remove a line. */}
      <button tabIndex={-1} aria-hidden className="sr-only" />
      {children}
      <FormActions>
        <Button name="intent" value="review">
          {previewLabel}
        </Button>
        <Button name="intent" value="draft" variant="secondary">
          Save Draft
        </Button>
        <p className="text-sm text-muted">Nothing is sent until you have seen the preview.</p>
      </FormActions>
    </EditForm>
  );
}

export function InvoiceEditor({
  editor,
  from,
}: {
  editor: Editor;
  from: string | null;
}): ReactNode {
  const { orderId, client } = editor;
  const otherClient = `${invoiceEditorPath()}?${new URLSearchParams({ find: "", ...(from && { from }) })}`;
  const addressee = client && (
    <>
      For{" "}
      <Link to={clientPath(client.id)} className="link">
        {client.name}
      </Link>
      {!orderId && (
        <>
          {" "}
          ·{" "}
          <Link to={otherClient} className="link">
            Choose another client
          </Link>{" "}
          (what you have typed is not carried over)
        </>
      )}
    </>
  );
  return (
    <Page
      title={orderId ? "Draft Invoice" : "New Invoice"}
      description={addressee}
      back={{ to: "/admin/payments", label: "Payments" }}
    >
      {editor.isTest && (
        <Notice tone="orange">
          This is a test invoice. It takes no number from the real books.
        </Notice>
      )}
      {editor.retainerId && (
        <Notice>
          This renews a{" "}
          <Link to={retainerPath(editor.retainerId)} className="link">
            retainer
          </Link>
          , whose hours for the period are already open. Its fee can be changed, but not removed.
        </Notice>
      )}
      {editor.quote && orderId && (
        <Notice>
          This draft bills{" "}
          <Link to={quotePath(editor.quote.id)} className="link">
            quote {editor.quote.number}
          </Link>
          , whose page shows what has been invoiced so far.
        </Notice>
      )}
      <EditorForm editor={editor} previewLabel="Preview and Issue">
        {!client && (
          <TextField name="client" label="Client" hint="The email address of one of its people." />
        )}
        <LinesCard editor={editor} />
        <DetailsCard editor={editor} />
      </EditorForm>
      {orderId && <DeleteDraft editor={editor} />}
    </Page>
  );
}
