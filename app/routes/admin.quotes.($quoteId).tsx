import { Link, useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { quotePath } from "~/domain/quotes/quote";
import { ChooseClient } from "~/ui/admin/invoices/choose-client";
import { QuoteEditorPage } from "~/ui/admin/quotes/editor";
import { BACK_TO_QUOTES, QuoteList } from "~/ui/admin/quotes/quote-list";
import { QuoteReviewPage } from "~/ui/admin/quotes/review";
import { SentQuotePage } from "~/ui/admin/quotes/sent-quote";
import { useStaffCan } from "~/ui/hooks/use-can";
import { useAnyFormFailure } from "~/ui/hooks/use-router-state";
import { Notice } from "~/ui/kit/notice";
import { handleQuotes, loadQuotes, type QuotesPage } from "~/web/pages/quotes.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Quotes");

export const loader = guard("staff:payments.manage", loadQuotes);

export const action = guard("staff:payments.manage", handleQuotes);

export default function Quotes(): ReactNode {
  const page = useLoaderData<QuotesPage>();
  const handlesLeads = useStaffCan()("leads.handle");
  // A program's post names its client in a field, and its refusal has no form to show in.
  const failure = useAnyFormFailure();
  if (page.name === "list") return <QuoteList list={page.list} />;
  if (page.name === "review") return <QuoteReviewPage review={page.review} />;
  if (page.name === "sent") return <SentQuotePage key={page.quote.id} quote={page.quote} />;
  if (page.name === "editor") {
    const key = page.editor.orderId ?? `${page.recipient.path} ${page.revises?.id}`;
    return <QuoteEditorPage key={key} {...page} />;
  }
  return (
    <ChooseClient
      choices={page.choices}
      from={null}
      title="New Quote"
      editorPath={quotePath()}
      back={BACK_TO_QUOTES}
    >
      {failure && (
        <Notice tone="red">
          {failure.message ?? Object.values(failure.fieldErrors).join(" ")}
        </Notice>
      )}
      {handlesLeads && (
        <p className="text-sm text-muted">
          For somebody who is no client yet, open their{" "}
          <Link to="/admin/leads" className="link">
            lead
          </Link>{" "}
          and choose Write a Quote.
        </p>
      )}
    </ChooseClient>
  );
}
