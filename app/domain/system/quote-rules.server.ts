/** The integrity rules of quotes. */
import { Prisma } from "~/platform/db/client.server";
import { LEADS_CLIENT } from "../quotes/quote";

const { sql } = Prisma;

const quotesStayDrafts = sql`
  SELECT format('Quote %s is %s, or differs from what was sent.', orderId, status) AS problem
  FROM Quote JOIN "Order" o ON o.id = orderId
  WHERE status <> 'draft' OR (sentAt IS NOT NULL AND content ->> 'totalCents' IS NOT priceCents)`;

const quoteNumbersAreCounted = sql`
  SELECT format('Quote %s has number %d, which series %s has not reached.', orderId, number, series)
    AS problem
  FROM Quote LEFT JOIN DocumentCounter USING (series)
  WHERE number > coalesce(lastNumber, 0)`;

const billsFollowAcceptance = sql`
  SELECT format('Order %s bills a quote that its client has not accepted.', bill.id) AS problem
  FROM "Order" bill JOIN Quote ON Quote.orderId = bill.quoteId
    JOIN "Order" quoted ON quoted.id = Quote.orderId
  WHERE acceptedAt IS NULL OR quoted.clientId <> bill.clientId`;

const leadsHoldOnlyQuotes = sql`
  SELECT format('Order %s belongs to no client, and is no lead''s open quote.', o.id) AS problem
  FROM "Order" o LEFT JOIN Quote ON orderId = o.id
  WHERE clientId = ${LEADS_CLIENT} AND (leadId IS NULL OR acceptedAt IS NOT NULL)`;

export const QUOTE_RULES: Prisma.Sql[] = [
  quotesStayDrafts,
  quoteNumbersAreCounted,
  billsFollowAcceptance,
  leadsHoldOnlyQuotes,
];
