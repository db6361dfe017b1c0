import type { Prisma, Quote, Tx } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { CLIENT_COLUMNS } from "../accounts/client-label";
import { found } from "../basics/errors";
import { IN_ORDER } from "../orders/books.server";
import { stillCharges } from "../orders/quoted.server";
import { ORDER_BOOKS } from "../orders/summary.server";
import { businessDate } from "../settings/books.server";
import { type Answer, LEADS_CLIENT, type QuoteStanding } from "./quote";

export const WHOLE_QUOTE = {
  order: { include: { lines: IN_ORDER, client: CLIENT_COLUMNS } },
  lead: { select: { id: true, firstName: true, lastName: true, company: true, email: true } },
  bills: { include: ORDER_BOOKS, orderBy: { id: "asc" } },
} satisfies Prisma.QuoteInclude;

export type WholeQuote = Prisma.QuoteGetPayload<{ include: typeof WHOLE_QUOTE }>;

const IN_FORCE = { withdrawnAt: null, replacedById: null } as const;

/** Sent and still waiting, though it may have expired. */
export const UNANSWERED = {
  ...IN_FORCE,
  sentAt: { not: null },
  acceptedAt: null,
  declinedAt: null,
} satisfies Prisma.QuoteWhereInput;

export const ACCEPTED = { ...IN_FORCE, acceptedAt: { not: null } } satisfies Prisma.QuoteWhereInput;

/** Accepted, with no invoice that is open or paid. A draft is no invoice yet. */
export const TO_BILL = {
  ...ACCEPTED,
  bills: { none: { status: { in: ["open", "paid"] } } },
} satisfies Prisma.QuoteWhereInput;

/** Throws unless the actor deals with money. Those who do not handle leads reach only clients' quotes. */
export function staffScope(actor: Principal): { AND: Prisma.QuoteWhereInput } {
  authorize(actor, "payments.manage");
  return { AND: can(actor, "leads.handle") ? {} : { order: { clientId: { not: LEADS_CLIENT } } } };
}

/** For a step whose operation has checked who is asking. */
export async function readQuote(reader: Tx, orderId: string): Promise<WholeQuote> {
  return found(
    await reader.quote.findUnique({ where: { orderId }, include: WHOLE_QUOTE }),
    "quote",
  );
}

export async function findQuote(reader: Tx, actor: Principal, id: string): Promise<WholeQuote> {
  const where = { orderId: id, ...staffScope(actor) };
  return found(await reader.quote.findUnique({ where, include: WHOLE_QUOTE }), "quote");
}

/** The lead that a quote is for, until that is a client. */
export function leadOf({ order, lead }: WholeQuote): WholeQuote["lead"] {
  return order.clientId === LEADS_CLIENT ? lead : null;
}

/** For the audit log, which files a lead's quote under no client. */
export function clientIdOf({
  order: { clientId },
}: {
  order: { clientId: string };
}): string | null {
  return clientId === LEADS_CLIENT ? null : clientId;
}

/** Of a quote that has been sent. */
export function answerOf(quote: Omit<Quote, "content">): Answer {
  if (quote.replacedById) return "replaced";
  if (quote.acceptedAt) return "accepted";
  if (quote.declinedAt) return "declined";
  if (quote.withdrawnAt) return "withdrawn";
  return quote.expiresOn < businessDate() ? "expired" : "open";
}

export function standingOf(quote: WholeQuote): QuoteStanding {
  if (!quote.sentAt) return "draft";
  const answer = answerOf(quote);
  if (answer !== "accepted") return answer;
  const invoices = quote.bills.filter(stillCharges);
  if (invoices.some(({ isDeposit }) => !isDeposit)) return "invoiced";
  if (quote.withdrawnAt) return "closed";
  return invoices.length > 0 ? "part invoiced" : "accepted";
}
