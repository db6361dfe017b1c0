import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { z } from "zod";
import { checkboxField } from "~/domain/basics/fields";
import { isIssued } from "~/domain/invoice-editor/editor.server";
import { issueReviewed, reviewDraft } from "~/domain/invoice-editor/review.server";
import { invoiceEditorPath } from "~/domain/orders/paths";
import { IssueCard } from "~/ui/admin/invoices/issue-card";
import { IssuedNotice } from "~/ui/admin/invoices/issued-notice";
import { InvoiceSheet } from "~/ui/invoices/invoice-sheet";
import { CARD_CLASS } from "~/ui/kit/card";
import { DownloadLink } from "~/ui/kit/download-link";
import { Notice } from "~/ui/kit/notice";
import { Page } from "~/ui/kit/page";
import { redirectAfterIssue } from "~/web/pages/invoice-editor.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Issue an Invoice");

export const loader = guard("staff:payments.manage", async ({ actor, param }) => {
  const orderId = param("orderId");
  return json({
    orderId,
    review: (await isIssued(actor, orderId)) ? null : await reviewDraft(actor, orderId),
  });
});

const issueSchema = z.object({ shown: z.string().catch(""), mayExceedQuote: checkboxField });

export const action = guard("staff:payments.manage", (visit) =>
  handleForm(visit, issueSchema, async (values, { actor }) => {
    const orderId = visit.param("orderId");
    return redirectAfterIssue(orderId, await issueReviewed({ actor, orderId, ...values }));
  }),
);

export default function IssuePage(): ReactNode {
  const { orderId, review } = useLoaderData<typeof loader>();
  if (!review) return <IssuedNotice orderId={orderId} />;
  return (
    <Page
      title="Preview and Issue"
      description="The draft is saved. Your client has not seen it."
      back={{ to: invoiceEditorPath(orderId), label: "Edit the draft" }}
      actions={
        <DownloadLink href={`${invoiceEditorPath(orderId)}/preview.pdf`} size="md">
          Preview PDF
        </DownloadLink>
      }
    >
      {review.excess && (
        <Notice tone="red" title="More than was quoted">
          {review.excess}
        </Notice>
      )}
      {review.warnings.map((warning) => (
        <Notice key={warning} tone="yellow">
          {warning}
        </Notice>
      ))}
      <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-[1fr_19rem]">
        <div className={clsx(CARD_CLASS, "p-5 sm:p-8")}>
          <InvoiceSheet invoice={review.invoice} />
        </div>
        <IssueCard review={review} />
      </div>
    </Page>
  );
}
