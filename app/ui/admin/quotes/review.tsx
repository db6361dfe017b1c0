import { clsx } from "clsx";
import type { ReactNode } from "react";
import { quotePath, quotePdfPath } from "~/domain/quotes/quote";
import type { QuoteReview } from "~/domain/quotes/send.server";
import { Button, ButtonLink } from "../../kit/button";
import { Card, CARD_CLASS } from "../../kit/card";
import { DownloadLink } from "../../kit/download-link";
import { Form } from "../../kit/form";
import { Notice } from "../../kit/notice";
import { Page } from "../../kit/page";
import { QuoteSheet } from "../../quotes/quote-parts";
import { Addresses } from "../invoices/issue-card";

export function QuoteReviewPage({ review }: { review: QuoteReview }): ReactNode {
  const { id, view, addresses, replaces, warnings, shown } = review;
  return (
    <Page
      title="Preview and Send"
      description="The draft is saved. Its recipient has not seen it."
      back={{ to: quotePath(id), label: "Edit the draft" }}
      actions={
        <DownloadLink href={quotePdfPath(id)} size="md">
          Preview PDF
        </DownloadLink>
      }
    >
      {warnings.map((warning) => (
        <Notice key={warning} tone="yellow">
          {warning}
        </Notice>
      ))}
      <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-[1fr_19rem]">
        <div className={clsx(CARD_CLASS, "p-5 sm:p-8")}>
          <QuoteSheet view={view} />
        </div>
        <Card title="Send the Quote" className="text-sm xl:sticky xl:top-6">
          <Form intent="send" hidden={{ shown }}>
            <p>
              It gets its number, and can then be withdrawn or replaced but not changed.{" "}
              {replaces && `Quote ${replaces} can no longer be accepted once this is sent.`}
            </p>
            <Addresses addresses={addresses} />
            <Button busyLabel="Sending...">Send Quote</Button>
            <ButtonLink to={quotePath(id)} variant="secondary">
              Keep Editing
            </ButtonLink>
          </Form>
        </Card>
      </div>
    </Page>
  );
}
