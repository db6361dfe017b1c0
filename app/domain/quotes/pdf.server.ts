import { db } from "~/platform/db/client.server";
import type { Paragraph } from "~/platform/pdf/sheet.server";
import type { Principal } from "../access/principal";
import { dayIn, drawDocument, type PdfFile } from "../documents/draw.server";
import { quoteLink } from "../mail/quote-link.server";
import { quoteNumber } from "../orders/quoted.server";
import { type QuoteContent, quoteContent } from "./content.server";
import { answerOf, findQuote, WHOLE_QUOTE, type WholeQuote } from "./find.server";
import { NO_LONGER_OPEN, quoteTitle } from "./quote";

/** How it stands today, which is all that can change once it is sent. */
function answerParagraphs(quote: WholeQuote, content: QuoteContent): Paragraph[] {
  if (!quote.sentAt) return [];
  const answer = answerOf(quote);
  if (answer === "accepted" && quote.acceptedAt) {
    return [["strong", `Accepted by ${quote.acceptedBy} on ${dayIn(content, quote.acceptedAt)}`]];
  }
  if (answer !== "open") return [["strong", NO_LONGER_OPEN[answer]]];
  const url = quoteLink(quote) ?? "";
  return [
    ["strong", `Accept or decline by ${dayIn(content, quote.expiresOn)}`],
    ["link", url, url],
  ];
}

export async function drawQuote(quote: WholeQuote): Promise<PdfFile> {
  const content = await quoteContent(db, quote);
  const number = quoteNumber(quote);
  const remarks = [
    content.revision,
    !number && "Not yet sent",
    quote.order.isTest && "Test quote: not a real offer",
  ];
  const bytes = await drawDocument(content, {
    title: quoteTitle({ number }),
    remarks: remarks.filter((remark) => typeof remark === "string"),
    account: null,
    closing: [
      ...answerParagraphs(quote, content),
      ["body", content.depositTerms],
      ["quiet", "This is a quote, not an invoice. Please do not pay it."],
    ],
  });
  return { fileName: `quote-${number ?? "draft"}.pdf`, bytes };
}

export async function quotePdf(actor: Principal, id: string): Promise<PdfFile> {
  return drawQuote(await findQuote(db, actor, id));
}

/** For a mail's attachment. Null if the id is another kind of document's. */
export async function mailedQuotePdf(orderId: string): Promise<PdfFile | null> {
  const quote = await db.quote.findUnique({ where: { orderId }, include: WHOLE_QUOTE });
  return quote && drawQuote(quote);
}
