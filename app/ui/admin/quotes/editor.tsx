import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { quotePath } from "~/domain/quotes/quote";
import type { Recipient } from "~/domain/quotes/recipient.server";
import type { QuoteEditor } from "~/domain/quotes/write.server";
import { Card } from "../../kit/card";
import { TextArea, TextField } from "../../kit/field";
import { Notice } from "../../kit/notice";
import { Page } from "../../kit/page";
import { DeleteDraft, EditorForm } from "../invoices/editor";
import { LinesCard } from "../invoices/lines-card";
import { BACK_TO_QUOTES } from "./quote-list";

export function ForWhom({
  recipient: { name, path, isLead },
}: {
  recipient: Recipient;
}): ReactNode {
  return (
    <>
      For {isLead && "the lead "}
      <Link to={path} className="link">
        {name}
      </Link>
    </>
  );
}

function TermsCard(): ReactNode {
  return (
    <Card title="Terms">
      <div className="grid gap-4 sm:grid-cols-3">
        <TextField
          name="expiresOn"
          label="Valid Until"
          type="date"
          hint="The last day on which it can be accepted."
        />
        <TextField
          name="depositPercent"
          label="Deposit (%)"
          inputMode="numeric"
          autoComplete="off"
          hint="Invoiced first. Leave it empty for none."
        />
        <TextField
          name="poNumber"
          label="PO Number (optional)"
          hint="It goes on the invoices too."
          autoComplete="off"
        />
        <TextArea
          name="note"
          label="Note (optional)"
          hint="Scope, timing or conditions, printed under the total."
          rows={4}
          className="col-span-full"
        />
      </div>
    </Card>
  );
}

export function QuoteEditorPage({ editor, recipient, revises }: QuoteEditor): ReactNode {
  return (
    <Page
      title={editor.orderId ? "Draft Quote" : "New Quote"}
      description={<ForWhom recipient={recipient} />}
      back={BACK_TO_QUOTES}
    >
      {editor.isTest && (
        <Notice tone="orange">This is a test quote. It is deleted when test mode ends.</Notice>
      )}
      {revises && (
        <Notice>
          This is a new version of{" "}
          <Link to={quotePath(revises.id)} className="link">
            quote {revises.number}
          </Link>
          , which stays as it is until you send this one.
        </Notice>
      )}
      <EditorForm editor={editor} previewLabel="Preview and Send">
        <LinesCard editor={editor} />
        <TermsCard />
      </EditorForm>
      {editor.orderId && <DeleteDraft editor={editor} />}
    </Page>
  );
}
