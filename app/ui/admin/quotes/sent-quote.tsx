import { Link } from "@remix-run/react";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { QuoteDetail } from "~/domain/quotes/detail.server";
import { quotePath, quotePdfPath, quoteTitle } from "~/domain/quotes/quote";
import { withQuery } from "~/web/shared/urls";
import { useAnyFormFailure } from "../../hooks/use-router-state";
import { Button, ButtonLink } from "../../kit/button";
import { Card, CARD_CLASS, Facts } from "../../kit/card";
import { DownloadLink } from "../../kit/download-link";
import { TextField } from "../../kit/field";
import { ActionButton, Form, FormActions } from "../../kit/form";
import { Page } from "../../kit/page";
import { Time } from "../../kit/time";
import { QuoteBadge, QuoteSheet, SecondStep } from "../../quotes/quote-parts";
import { CopyButton, LinkField } from "../invoices/delivery-card";
import { BillingCard } from "./billing-card";
import { ForWhom } from "./editor";
import { BACK_TO_QUOTES } from "./quote-list";

function versionLink(version: QuoteDetail["later"]): ReactNode {
  return (
    version && (
      <Link to={quotePath(version.id)} className="link">
        {quoteTitle(version)}
      </Link>
    )
  );
}

function moment(at: string | null): ReactNode {
  return at && <Time at={at} />;
}

function RecordAcceptance({ quote }: { quote: QuoteDetail }): ReactNode {
  return (
    <SecondStep label="Record an Acceptance" isOpen={useAnyFormFailure()?.formId === "accept"}>
      <Form intent="accept">
        <p>
          For a yes by phone, by email or on paper. They are mailed a confirmation
          {quote.recipient.isLead && ", and the lead becomes a client"}.
        </p>
        <TextField name="name" label="Who Accepted" autoComplete="off" />
        <FormActions>
          <Button size="sm" busyLabel="Recording...">
            Record as Accepted
          </Button>
        </FormActions>
      </Form>
    </SecondStep>
  );
}

const ENDINGS = {
  withdraw: { verb: "Withdraw", effect: "It can then no longer be accepted." },
  close: {
    verb: "Close",
    effect: "Nothing more is then invoiced from it, and its draft invoices are deleted.",
  },
};

function EndQuote({ step }: { step: keyof typeof ENDINGS }): ReactNode {
  const { verb, effect } = ENDINGS[step];
  return (
    <SecondStep label={`${verb} Quote`} variant="dangerGhost">
      <Form intent={step} className="grid justify-items-start gap-3">
        <p>{effect} Nobody is mailed, and this cannot be undone.</p>
        <Button variant="danger" size="sm">
          {verb} for Good
        </Button>
      </Form>
    </SecondStep>
  );
}

function StatusCard({ quote }: { quote: QuoteDetail }): ReactNode {
  const { ending, declineReason } = quote;
  return (
    <Card title="Status">
      <div className="grid grid-cols-1 gap-4 wrap-anywhere">
        <Facts
          facts={[
            ["Status", <QuoteBadge key="status" {...quote} />],
            ["Sent", moment(quote.sentAt)],
            ["Accepted", moment(quote.acceptedAt)],
            ["By", quote.acceptedBy],
            ["Recorded by", quote.recordedBy],
            ["Declined", moment(quote.declinedAt)],
            [quote.acceptedAt ? "Closed" : "Withdrawn", moment(quote.withdrawnAt)],
            ["Earlier version", versionLink(quote.earlier)],
            ["Next version", versionLink(quote.later)],
          ]}
        />
        {declineReason && (
          <blockquote className="rounded-control bg-paper p-4 text-sm whitespace-pre-wrap">
            {declineReason}
          </blockquote>
        )}
        {ending === "withdraw" && <RecordAcceptance quote={quote} />}
        {ending && <EndQuote key={ending} step={ending} />}
      </div>
    </Card>
  );
}

function LinkCard({ link, addresses }: { link: string; addresses: string[] }): ReactNode {
  return (
    <Card title="Link" description="Anyone who has it can read, accept or decline this quote.">
      <div className="grid grid-cols-1 gap-3 text-sm">
        <LinkField label="Quote Link" link={link} />
        {addresses.length > 0 && (
          <p className="wrap-anywhere text-muted">Its mail goes to {addresses.join(", ")}.</p>
        )}
        <div className="flex flex-wrap gap-2">
          <CopyButton text={link} />
          {addresses.length > 0 && <ActionButton intent="resend">Send Again</ActionButton>}
        </div>
      </div>
    </Card>
  );
}

export function SentQuotePage({ quote }: { quote: QuoteDetail }): ReactNode {
  const { id, later, link } = quote;
  const nextVersion = later ? quotePath(later.id) : withQuery(quotePath(), { revises: id });
  return (
    <Page
      title={quoteTitle(quote)}
      description={<ForWhom recipient={quote.recipient} />}
      back={BACK_TO_QUOTES}
      actions={
        <>
          {quote.canRevise && (
            <ButtonLink to={nextVersion} variant="secondary">
              {later ? "Continue the New Version" : "Write a New Version"}
            </ButtonLink>
          )}
          <DownloadLink href={quotePdfPath(id)} size="md">
            Download PDF
          </DownloadLink>
        </>
      }
    >
      <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-[1fr_22rem]">
        <div className="grid grid-cols-1 gap-6 xl:order-last">
          <BillingCard quote={quote} />
          <StatusCard quote={quote} />
          {link && quote.standing === "open" && (
            <LinkCard link={link} addresses={quote.addresses} />
          )}
        </div>
        <div className={clsx(CARD_CLASS, "p-5 sm:p-8")}>
          <QuoteSheet view={quote.view} />
        </div>
      </div>
    </Page>
  );
}
