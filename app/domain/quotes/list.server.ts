import { db, type Prisma } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { countLimit, type Paged, paginate } from "../basics/paging";
import { QUOTE_SERIES } from "../documents/document";
import { itemOf } from "../orders/item.server";
import { quoteNumber } from "../orders/quoted.server";
import { shortlistQuotes } from "../search/shortlist.server";
import { everyWordIn, personPlaces } from "../search/words";
import { businessDate } from "../settings/books.server";
import {
  ACCEPTED,
  staffScope,
  standingOf,
  TO_BILL,
  UNANSWERED,
  WHOLE_QUOTE,
  type WholeQuote,
} from "./find.server";
import { LEADS_CLIENT, type QuoteStanding } from "./quote";
import { type Recipient, recipientOf } from "./recipient.server";

export const QUOTE_FILTERS = ["draft", "open", "to-bill", "deposit", "accepted", "ended"] as const;

export type QuoteFilter = (typeof QUOTE_FILTERS)[number];

export interface QuoteRow {
  id: string;
  number: string | null;
  /** What it is for, in a few words. */
  item: string;
  recipient: Recipient;
  totalCents: number;
  expiresOn: string;
  standing: QuoteStanding;
  isTest: boolean;
}

export function quoteRow(quote: WholeQuote): QuoteRow {
  const { order } = quote;
  return {
    id: order.id,
    number: quoteNumber(quote),
    item: itemOf(order).productName,
    recipient: recipientOf(quote),
    totalCents: order.priceCents,
    expiresOn: quote.expiresOn,
    standing: standingOf(quote),
    isTest: order.isTest,
  };
}

function withStatus(status: QuoteFilter | undefined): Prisma.QuoteWhereInput {
  const today = businessDate();
  const issued: Prisma.OrderWhereInput = { status: { in: ["open", "paid"] } };
  const filters: Record<QuoteFilter, Prisma.QuoteWhereInput> = {
    draft: { sentAt: null },
    open: { ...UNANSWERED, expiresOn: { gte: today } },
    "to-bill": TO_BILL,
    deposit: { ...ACCEPTED, bills: { some: issued, none: { ...issued, isDeposit: false } } },
    accepted: { acceptedAt: { not: null }, replacedById: null },
    ended: {
      OR: [
        { ...UNANSWERED, expiresOn: { lt: today } },
        { declinedAt: { not: null } },
        { withdrawnAt: { not: null }, acceptedAt: null },
        { replacedById: { not: null } },
      ],
    },
  };
  return status ? filters[status] : {};
}

/** A number however it is typed, or else words of its recipient or its lines. */
async function matching(search: string): Promise<Prisma.QuoteWhereInput> {
  const [, test, digits] = /^(?:(test\W?)?q|quote)?[\s#-]*(\d{1,9})$/i.exec(search) ?? [];
  if (digits)
    return { series: test ? QUOTE_SERIES.test : QUOTE_SERIES.real, number: Number(digits) };
  const hasWords = everyWordIn<Prisma.QuoteWhereInput>(search, (text) => [
    { order: { client: { people: { some: { OR: personPlaces(text) } } } } },
    { order: { lines: { some: { description: text } } } },
    {
      order: { clientId: LEADS_CLIENT },
      lead: { OR: [{ firstName: text }, { lastName: text }, { company: text }, { email: text }] },
    },
  ]);
  return { ...(await shortlistQuotes(search)), ...hasWords };
}

/** Ids are in the order of time. */
export const NEWEST_FIRST = { orderId: "desc" } as const;

export async function listQuotes(
  actor: Principal,
  query: { search: string; status?: QuoteFilter; page: number },
): Promise<Paged<QuoteRow>> {
  const where = {
    AND: [staffScope(actor), withStatus(query.status), await matching(query.search)],
  };
  const orderBy = NEWEST_FIRST;
  const total = await db.quote.count({ where, orderBy, take: countLimit(query.page) });
  return paginate(query.page, total, async (window) =>
    (await db.quote.findMany({ where, orderBy, include: WHOLE_QUOTE, ...window })).map(quoteRow),
  );
}

const LATEST = 5;

/** For a client's or a lead's page. Null for a role that sees no prices. */
export async function latestQuotes(
  actor: Principal,
  of: { leadId: string } | { order: { clientId: string } },
): Promise<QuoteRow[] | null> {
  if (!can(actor, "payments.manage")) return null;
  const quotes = await db.quote.findMany({
    where: { ...of, ...staffScope(actor) },
    orderBy: NEWEST_FIRST,
    include: WHOLE_QUOTE,
    take: LATEST,
  });
  return quotes.map(quoteRow);
}
