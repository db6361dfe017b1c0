/** What the holder of a quote's link can do. The token takes the place of a permission. */
import { db } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { DomainError } from "../basics/errors";
import { dayIn, type PdfFile } from "../documents/draw.server";
import { quoteIdOfLink } from "../mail/quote-link.server";
import { quoteNumber, stillCharges } from "../orders/quoted.server";
import { acceptQuote, declineQuote } from "./answer.server";
import { quoteContent, type QuoteView, quoteView } from "./content.server";
import { answerOf, leadOf, readQuote } from "./find.server";
import { drawQuote } from "./pdf.server";
import type { Answer } from "./quote";

export const DEAD_QUOTE_LINK = "This link is not valid. Please ask us for a new one.";

export interface LinkedQuote {
  number: string | null;
  view: QuoteView;
  answer: Answer;
  acceptance: { name: string; day: string } | null;
  /** Accepted, with its first invoice still to come. */
  awaitsInvoice: boolean;
  /** Accepting it opens an account. */
  isForLead: boolean;
  isTest: boolean;
}

async function idOf(token: string): Promise<string> {
  const id = await quoteIdOfLink(db, token);
  if (!id) throw new DomainError(DEAD_QUOTE_LINK, { code: "not_found" });
  return id;
}

/** Null for a link that opens nothing. */
export async function linkedQuote(token: string): Promise<LinkedQuote | null> {
  const id = await quoteIdOfLink(db, token);
  if (!id) return null;
  const quote = await readQuote(db, id);
  const content = await quoteContent(db, quote);
  const { acceptedAt, acceptedBy } = quote;
  const answer = answerOf(quote);
  return {
    number: quoteNumber(quote),
    view: quoteView(content),
    answer,
    acceptance: acceptedAt && { name: acceptedBy ?? "", day: dayIn(content, acceptedAt) },
    awaitsInvoice: answer === "accepted" && !quote.withdrawnAt && !quote.bills.some(stillCharges),
    isForLead: leadOf(quote) !== null,
    isTest: quote.order.isTest,
  };
}

export async function linkedQuotePdf(token: string): Promise<PdfFile> {
  return drawQuote(await readQuote(db, await idOf(token)));
}

interface LinkUse {
  /** For the audit log: a visitor, or whoever is signed in. */
  actor: Principal;
  token: string;
}

export async function acceptByLink(use: LinkUse & { name: string }): Promise<void> {
  await acceptQuote(use.actor, await idOf(use.token), use.name);
}

export async function declineByLink(use: LinkUse & { reason: string | null }): Promise<void> {
  await declineQuote(use.actor, await idOf(use.token), use.reason);
}
