import { useSearchParams } from "@remix-run/react";
import type { ReactNode } from "react";
import { formatDate, formatMoney } from "~/domain/basics/format";
import type { LinkedInvoice } from "~/domain/delivery/by-link.server";
import { withQuery } from "~/web/shared/urls";
import { useRoot } from "../hooks/use-root";
import { Button } from "../kit/button";
import { DownloadLink } from "../kit/download-link";
import { Form } from "../kit/form";
import { Notice } from "../kit/notice";
import { OrderBadge } from "../portal/order-badge";
import { InvoiceSheet } from "./invoice-sheet";
import { LinkedDocument, PortalHint } from "./linked-document";

function summaryOf({ standing, account: { outstandingCents }, invoice }: LinkedInvoice): string {
  const amount = formatMoney(Math.abs(outstandingCents), invoice.currency);
  if (standing === "processing") {
    return "A bank payment is under way, which can take a few days. Please do not pay again.";
  }
  if (outstandingCents < 0) return `${amount} is due back to you.`;
  if (outstandingCents === 0)
    return standing === "paid" ? "Paid in full. Thank you." : "Nothing is due.";
  if (!invoice.dueOn) return `${amount} is due.`;
  return `${amount} ${standing === "overdue" ? "was" : "is"} due on ${formatDate(invoice.dueOn, invoice.formats)}.`;
}

/** For whoever holds an invoice's link, such as accounts payable. */
export function LinkedInvoicePage({ linked }: { linked: LinkedInvoice }): ReactNode {
  const { number, invoice, account, payment, documents, isTest, cardNotice } = linked;
  const token = useSearchParams()[0].get("token");
  const { user } = useRoot();
  const leadsToPortal = !user && linked.standing === "paid" && invoice.quoteNotes.length > 0;
  const pdfPath = (document?: string): string => withQuery("/invoice.pdf", { token, document });
  return (
    <LinkedDocument>
      <header className="grid grid-cols-1 gap-5 border-b pb-7">
        <div>
          <h1 className="pr-4 text-3xl wrap-anywhere sm:text-4xl">Invoice {number}</h1>
          <p className="mt-2 text-muted">
            <OrderBadge {...linked} /> {summaryOf(linked)}
          </p>
        </div>
        {isTest && (
          <Notice tone="orange">This is a test invoice, and is not valid for accounting.</Notice>
        )}
        {leadsToPortal && (
          <Notice tone="green">
            <PortalHint />
          </Notice>
        )}
        {cardNotice && <Notice tone={payment ? "yellow" : "blue"}>{cardNotice}</Notice>}
        <Form
          failureTitle="Payment Not Started"
          className="flex flex-col gap-3 sm:flex-row sm:flex-wrap sm:*:[[role=alert]]:basis-full"
        >
          {payment?.canPayOnline && (
            <Button>Pay {formatMoney(account.outstandingCents, invoice.currency)} by Card</Button>
          )}
          <DownloadLink href={pdfPath()} size="md">
            Download PDF
          </DownloadLink>
          {documents.map(({ id, title }) => (
            <DownloadLink key={id} href={pdfPath(id)} size="md">
              {title}
            </DownloadLink>
          ))}
        </Form>
      </header>
      <InvoiceSheet invoice={invoice} account={account} />
      {payment?.instructions && (
        <section className="rounded-control bg-paper p-4 text-sm">
          <h2 className="text-lg">{payment.canPayOnline ? "Other Ways to Pay" : "How to Pay"}</h2>
          <p className="mt-1 wrap-anywhere whitespace-pre-line">{payment.instructions}</p>
        </section>
      )}
    </LinkedDocument>
  );
}
