import { useSearchParams } from "@remix-run/react";
import type { ReactNode } from "react";
import { formatDate, formatMoney, fullName } from "~/domain/basics/format";
import type { LinkedQuote } from "~/domain/quotes/by-link.server";
import { CLIENT_QUOTES_PATH, NO_LONGER_OPEN, quoteTitle } from "~/domain/quotes/quote";
import { withQuery } from "~/web/shared/urls";
import { usePortalCan } from "../hooks/use-can";
import { useRoot } from "../hooks/use-root";
import { useAnyFormFailure } from "../hooks/use-router-state";
import { LinkedDocument, PortalHint } from "../invoices/linked-document";
import { Button, buttonClass, ButtonLink } from "../kit/button";
import { DownloadLink } from "../kit/download-link";
import { TextArea, TextField } from "../kit/field";
import { Form, FormActions } from "../kit/form";
import { Notice } from "../kit/notice";
import { QuoteBadge, QuoteSheet, SecondStep } from "./quote-parts";

function summaryOf({ answer, acceptance, view }: LinkedQuote): string {
  if (answer === "accepted" && acceptance) return `By ${acceptance.name} on ${acceptance.day}.`;
  if (answer !== "open") return NO_LONGER_OPEN[answer];
  return `${formatMoney(view.totalCents, view.currency)}, valid until ${formatDate(view.dueOn ?? "", view.formats)}.`;
}

function AnswerForms({ linked: { view, isForLead } }: { linked: LinkedQuote }): ReactNode {
  const { user } = useRoot();
  const total = formatMoney(view.totalCents, view.currency);
  return (
    <section id="answer" className="grid grid-cols-1 gap-5 border-t pt-7">
      <h2 className="text-2xl">Your Answer</h2>
      <Form intent="accept">
        <p className="text-sm">
          By accepting, you order what this quote lists, for {total}. Nothing is charged now: we
          will send you an invoice.{" "}
          {isForLead && `You also get a client account for ${view.buyer.email}, if you have none.`}
        </p>
        <TextField
          name="name"
          label="Your Full Name"
          hint="It is recorded with the date and time."
          autoComplete="name"
          defaultValue={user ? fullName(user) : ""}
          className="sm:max-w-sm"
        />
        <FormActions>
          <Button busyLabel="Accepting...">Accept Quote</Button>
        </FormActions>
      </Form>
      <SecondStep label="No, Thank You" isOpen={useAnyFormFailure()?.formId === "decline"}>
        <Form intent="decline">
          <TextArea
            name="reason"
            label="Reason"
            hint="Optional. Once declined, this quote cannot be accepted, but we can write another."
            rows={3}
          />
          <FormActions>
            <Button variant="danger" size="sm" busyLabel="Declining...">
              Decline Quote
            </Button>
          </FormActions>
        </Form>
      </SecondStep>
    </section>
  );
}

function NextSteps({ linked: { awaitsInvoice, view } }: { linked: LinkedQuote }): ReactNode {
  const { user } = useRoot();
  if (!awaitsInvoice && user) return null;
  return (
    <Notice tone="green" title="What happens next">
      {awaitsInvoice &&
        `We will send you the invoice${view.depositTerms ? " for the deposit" : ""}. There is nothing to pay until then. `}
      {!user && <PortalHint />}
    </Notice>
  );
}

/** For whoever holds a quote's link. */
export function LinkedQuotePage({ linked }: { linked: LinkedQuote }): ReactNode {
  const { answer, isTest, view } = linked;
  const token = useSearchParams()[0].get("token");
  const hasPortal = usePortalCan()("quotes.read");
  return (
    <LinkedDocument>
      <header className="grid grid-cols-1 gap-5 border-b pb-7">
        <div>
          <h1 className="pr-4 text-3xl wrap-anywhere sm:text-4xl">{quoteTitle(linked)}</h1>
          <p className="mt-2 wrap-anywhere text-muted">
            <QuoteBadge standing={answer} isTest={isTest} /> {summaryOf(linked)}
          </p>
        </div>
        {isTest && <Notice tone="orange">This is a test quote, and not a real offer.</Notice>}
        {answer === "accepted" && <NextSteps linked={linked} />}
        <div className="flex flex-col gap-3 sm:flex-row sm:flex-wrap">
          {answer === "open" && (
            <a href="#answer" className={buttonClass({})}>
              Go to Your Answer
            </a>
          )}
          <DownloadLink href={withQuery("/quote/view.pdf", { token })} size="md">
            Download PDF
          </DownloadLink>
          {hasPortal && (
            <ButtonLink to={CLIENT_QUOTES_PATH} variant="ghost">
              All Your Quotes
            </ButtonLink>
          )}
        </div>
      </header>
      <QuoteSheet view={view} />
      {answer === "open" && <AnswerForms linked={linked} />}
    </LinkedDocument>
  );
}
