import { SYSTEM, VISITOR } from "~/domain/access/principal";
import { receiveInquiry } from "~/domain/leads/receive.server";
import { inquirySchema } from "~/domain/leads/schemas";
import { quoteLink } from "~/domain/mail/quote-link.server";
import type { LineInput } from "~/domain/orders/lines";
import { acceptByLink } from "~/domain/quotes/by-link.server";
import type { QuoteForm } from "~/domain/quotes/schemas.server";
import { reviewQuote, sendQuote } from "~/domain/quotes/send.server";
import { type QuoteTarget, saveQuote } from "~/domain/quotes/write.server";
import { db } from "~/platform/db/client.server";
import { INQUIRY } from "../../sandbox/samples/inquiry";

export function makeLead(details: Record<string, string> = {}): Promise<string> {
  return receiveInquiry(VISITOR, inquirySchema.parse({ ...INQUIRY, ...details }));
}

export function draftQuote(target: QuoteTarget, lines: LineInput[], more: Partial<QuoteForm> = {}) {
  const posted = lines.map((line, slot) => ({ ...line, slot, number: slot + 1 }));
  return saveQuote({ actor: SYSTEM, target, form: { lines: posted, ...more } });
}

export async function send(id: string): Promise<string> {
  await sendQuote({ actor: SYSTEM, id, shown: (await reviewQuote(SYSTEM, id)).shown });
  return id;
}

export async function sentQuote(...quote: Parameters<typeof draftQuote>): Promise<string> {
  return send(await draftQuote(...quote));
}

export async function quoteToken(orderId: string): Promise<string> {
  const link = quoteLink(await db.quote.findUniqueOrThrow({ where: { orderId } }));
  return new URL(link!).searchParams.get("token")!;
}

export async function accept(id: string): Promise<string> {
  await acceptByLink({ actor: VISITOR, token: await quoteToken(id), name: "Ada Buyer" });
  return id;
}

/** The draft invoice that a quote has now. */
export async function draftBillOf(quoteId: string): Promise<string> {
  return (await db.order.findFirstOrThrow({ where: { quoteId, status: "draft" } })).id;
}
