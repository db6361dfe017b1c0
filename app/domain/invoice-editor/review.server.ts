/** The last look at a draft, before it is issued. */
import { db, type Tx } from "~/platform/db/client.server";
import { hashToken } from "~/platform/secrets.server";
import { isMailConfigured } from "~/platform/smtp.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { DomainError } from "../basics/errors";
import { formatMoney } from "../basics/format";
import { readDeal } from "../catalog/deal.server";
import type { DocumentContent } from "../documents/document";
import { drawDocument, type PdfFile } from "../documents/draw.server";
import { type InvoiceView, invoiceView } from "../documents/invoice-view";
import { invoiceAddresses } from "../mail/outbox.server";
import { invoiceContent } from "../orders/contents.server";
import { opensHoursAtOnce } from "../orders/create.server";
import { type Draft, findDraft } from "../orders/drafts.server";
import { compareWithQuote, describeExcess, type QuoteComparison } from "../orders/quoted.server";
import { issueDraft, previewInvoice } from "../receivables/issue.server";
import { businessDate } from "../settings/books.server";
import { transactOnce } from "../submissions/once.server";
import { versionOf } from "./editor.server";

export interface Review {
  orderId: string;
  invoice: InvoiceView;
  recipients: string[];
  /** What to know before issuing it. */
  warnings: string[];
  /** Whether issuing it opens hours at once, as for a client on terms. Null if it sells none. */
  opensHours: boolean | null;
  /** How it goes beyond its quote, which whoever issues it must confirm. */
  excess: string | null;
  /** Stands for all that is shown. */
  shown: string;
}

function warningsFor(
  draft: Draft,
  { taxes, seller, buyer, dueOn }: DocumentContent,
  recipients: string[],
  quote: QuoteComparison | null,
): string[] {
  const needsIds = taxes?.treatment === "reverse_charge";
  const hasHours = draft.lines.some(({ kind }) => kind === "hours");
  const warnings = [
    draft.isTest && "This is a test invoice. It takes no number from the real books.",
    dueOn && dueOn < businessDate() && "Its due date has passed. Change it before issuing.",
    quote &&
      !draft.isDeposit &&
      quote.shortCents > 0 &&
      `This leaves ${formatMoney(quote.shortCents)} of quote ${quote.number} not invoiced.`,
    quote &&
      !draft.isDeposit &&
      quote.unpaidDepositCents > 0 &&
      `${formatMoney(quote.unpaidDepositCents)} of the deposit on quote ${quote.number} is still unpaid. It stays owed on its own invoice${hasHours ? ", and the hours on this one do not wait for it" : ""}.`,
    needsIds && !seller.taxId && "A reverse charge needs your tax ID, and Settings has none.",
    needsIds &&
      !buyer.taxId &&
      "A reverse charge needs the client's tax ID, and their billing details have none.",
    recipients.length === 0 &&
      "Nobody at this client can be mailed, so you will have to pass it on yourself.",
    !isMailConfigured() &&
      "No mail can leave this site until SMTP_URL is set. You can copy the invoice's link once it is issued.",
  ];
  return warnings.filter((warning) => typeof warning === "string");
}

async function readReview(reader: Tx, orderId: string): Promise<Review> {
  const draft = await findDraft(reader, orderId);
  const content = await invoiceContent(reader, draft);
  const recipients = await invoiceAddresses(reader, draft);
  const { termsDays } = await readDeal(reader, draft.clientId);
  // Those of a retainer's period are open already.
  const sellsHours = draft.lines.some((line) => line.kind === "hours" && !line.isRetainerFee);
  const quote = await compareWithQuote(reader, draft);
  const excess = describeExcess(quote);
  return {
    orderId,
    invoice: invoiceView(content),
    recipients,
    warnings: warningsFor(draft, content, recipients, quote),
    excess,
    opensHours: sellsHours ? opensHoursAtOnce(draft, termsDays) : null,
    shown: hashToken(
      JSON.stringify([
        versionOf(draft),
        { ...content, issuedAt: null },
        recipients,
        termsDays,
        excess,
      ]),
    ),
  };
}

export function reviewDraft(actor: Principal, orderId: string): Promise<Review> {
  authorize(actor, "payments.manage");
  return readReview(db, orderId);
}

/** Issues a draft only as it was shown, and returns its number. */
export async function issueReviewed(issuing: {
  actor: Principal;
  orderId: string;
  shown: string;
  mayExceedQuote?: boolean;
}): Promise<string> {
  const { actor, orderId, shown, mayExceedQuote } = issuing;
  authorize(actor, "payments.manage");
  return transactOnce(actor, async (tx) => {
    const review = await readReview(tx, orderId);
    if (review.shown !== shown) {
      throw new DomainError(
        "This invoice has changed since it was shown, so it was not issued. Check it again.",
      );
    }
    if (review.excess && !mayExceedQuote) {
      throw new DomainError("Tick the box to invoice more than was quoted, or change the draft.", {
        field: "mayExceedQuote",
      });
    }
    return issueDraft(tx, actor, orderId, { mayExceedQuote });
  });
}

export async function draftPdf(actor: Principal, orderId: string): Promise<PdfFile> {
  const content = await previewInvoice(actor, orderId);
  const bytes = await drawDocument(content, {
    title: "Draft invoice",
    remarks: ["Not yet issued: do not pay"],
    account: null,
    closing: content.instructions
      ? [
          ["strong", "How to pay"],
          ["body", content.instructions],
        ]
      : [],
  });
  return { fileName: "invoice-draft.pdf", bytes };
}
