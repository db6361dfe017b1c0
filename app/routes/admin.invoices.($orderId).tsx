import { useLoaderData, useSearchParams } from "@remix-run/react";
import type { ReactNode } from "react";
import { ChooseClient } from "~/ui/admin/invoices/choose-client";
import { InvoiceEditor } from "~/ui/admin/invoices/editor";
import { IssuedNotice } from "~/ui/admin/invoices/issued-notice";
import { useAnyFormFailure } from "~/ui/hooks/use-router-state";
import { type EditorPage, handleEditor, loadEditor } from "~/web/pages/invoice-editor.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Write an Invoice");

export const loader = guard("staff:payments.manage", loadEditor);

export const action = guard("staff:payments.manage", handleEditor);

export default function InvoiceEditorPage(): ReactNode {
  const page = useLoaderData<EditorPage>();
  const from = useSearchParams()[0].get("from");
  // A program's post names its client in a field, and a refusal must keep its lines.
  const wasRefused = useAnyFormFailure() !== undefined;
  if ("issuedId" in page) return <IssuedNotice orderId={page.issuedId} />;
  const { editor, choices } = page;
  if (choices && !wasRefused) return <ChooseClient choices={choices} from={from} />;
  return (
    <InvoiceEditor
      key={editor.orderId ?? `${editor.client?.id} ${from}`}
      editor={editor}
      from={from}
    />
  );
}
