/** What a quote prints. It follows the site while it is a draft, and is frozen when it is sent. */
import { now } from "~/platform/clock";
import type { Quote, Tx } from "~/platform/db/client.server";
import { readClient } from "../accounts/clients.server";
import { formatMoney, fullName } from "../basics/format";
import type { DocumentContent, Party } from "../documents/document";
import { buyer, seller } from "../documents/issue.server";
import { type InvoiceView, invoiceView } from "../documents/invoice-view";
import { taxesOf } from "../orders/books";
import { printedLines } from "../orders/contents.server";
import { quoteNumber } from "../orders/quoted.server";
import { settings } from "../settings/store.server";
import { depositTotal } from "./deposit";
import { leadOf, type WholeQuote } from "./find.server";

export interface QuoteContent extends DocumentContent<"quote"> {
  /** When it is invoiced, if that is in two parts. */
  depositTerms: string | null;
  /** Which version it is, if not the first. */
  revision: string | null;
}

export type QuoteView = InvoiceView & Pick<QuoteContent, "depositTerms" | "revision">;

async function addressee(reader: Tx, quote: WholeQuote): Promise<Party> {
  const lead = leadOf(quote);
  if (!lead) return buyer(await readClient(reader, quote.order.clientId));
  const { company, email } = lead;
  return { name: fullName(lead), company, email, address: null, taxId: null };
}

function depositTermsOf({ order, depositPercent }: WholeQuote): string | null {
  if (!depositPercent) return null;
  const cents = depositTotal(order.lines, taxesOf(order), depositPercent);
  const withTax = order.taxCents > 0 ? " with tax" : "";
  return `A deposit of ${depositPercent}% (${formatMoney(cents)}${withTax}) is invoiced on acceptance, and the other ${formatMoney(order.priceCents - cents)} later.`;
}

async function revisionOf(reader: Tx, { revisesId, version }: Quote): Promise<string | null> {
  const earlier = revisesId && (await reader.quote.findUnique({ where: { orderId: revisesId } }));
  return earlier ? `Version ${version}, which replaces quote ${quoteNumber(earlier)}` : null;
}

export async function quoteContent(reader: Tx, quote: WholeQuote): Promise<QuoteContent> {
  const { order, sentAt, content } = quote;
  // JSON has no dates.
  if (sentAt) return { ...(content as unknown as QuoteContent), issuedAt: sentAt };
  return {
    kind: "quote",
    seller: seller(),
    buyer: await addressee(reader, quote),
    lines: printedLines(order),
    taxes: taxesOf(order),
    totalCents: order.priceCents,
    currency: order.currency,
    dueOn: quote.expiresOn,
    poNumber: order.poNumber,
    note: order.note,
    instructions: null,
    details: null,
    timesheet: null,
    timeZone: settings().site.timeZone,
    issuedAt: now(),
    depositTerms: depositTermsOf(quote),
    revision: await revisionOf(reader, quote),
  };
}

export function quoteView(content: QuoteContent): QuoteView {
  const { depositTerms, revision } = content;
  return { ...invoiceView(content), depositTerms, revision };
}
