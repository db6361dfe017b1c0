import { db, type Prisma } from "~/platform/db/client.server";
import type { Person } from "../access/principal";
import { scopeOf } from "../access/scope";
import { type Paged, paginate } from "../basics/paging";
import { quoteLinkPath } from "../mail/quote-link.server";
import { IN_ORDER } from "../orders/books.server";
import { itemOf } from "../orders/item.server";
import { quoteNumber } from "../orders/quoted.server";
import { businessDate } from "../settings/books.server";
import { answerOf, UNANSWERED } from "./find.server";
import { NEWEST_FIRST, type QuoteRow } from "./list.server";
import type { Answer } from "./quote";

export interface ClientQuote extends Omit<QuoteRow, "recipient" | "standing"> {
  standing: Answer;
  /** Its link, so that there is one page on which to read and answer it. */
  path: string;
}

function sentTo(actor: Person): Prisma.QuoteWhereInput {
  return { order: scopeOf(actor, "quotes.read"), sentAt: { not: null } };
}

export async function quotesOfClient(actor: Person, page: number): Promise<Paged<ClientQuote>> {
  const where = sentTo(actor);
  return paginate(page, await db.quote.count({ where }), async (window) => {
    const quotes = await db.quote.findMany({
      where,
      orderBy: NEWEST_FIRST,
      omit: { content: true },
      include: { order: { include: { lines: IN_ORDER } } },
      ...window,
    });
    return quotes.map(({ order, ...quote }) => ({
      id: order.id,
      number: quoteNumber(quote),
      item: itemOf(order).productName,
      totalCents: order.priceCents,
      expiresOn: quote.expiresOn,
      standing: answerOf(quote),
      isTest: order.isTest,
      path: quoteLinkPath(quote) ?? "",
    }));
  });
}

/** How many wait for an answer. */
export function openQuoteCount(actor: Person): Promise<number> {
  const where = { ...sentTo(actor), ...UNANSWERED, expiresOn: { gte: businessDate() } };
  return db.quote.count({ where });
}
