/** A sent quote's page in the panel. */
import { db } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { found } from "../basics/errors";
import { quoteLink } from "../mail/quote-link.server";
import { invoicedCents, quoteNumber } from "../orders/quoted.server";
import { type ClientOrder, clientOrder } from "../orders/summary.server";
import { draftBillsOf, isBillable } from "./bill.server";
import { quoteContent, type QuoteView, quoteView } from "./content.server";
import { findQuote, staffScope } from "./find.server";
import { type QuoteRow, quoteRow } from "./list.server";
import { addresseesOf } from "./recipient.server";
import { ENDING } from "./send.server";
import { obstacleToRevision } from "./write.server";

interface Version {
  id: string;
  /** Null for a draft. */
  number: string | null;
}

export interface QuoteDetail extends QuoteRow {
  view: QuoteView;
  link: string | null;
  addresses: string[];
  sentAt: string | null;
  acceptedAt: string | null;
  acceptedBy: string | null;
  recordedBy: string | null;
  declinedAt: string | null;
  declineReason: string | null;
  withdrawnAt: string | null;
  earlier: Version | null;
  later: Version | null;
  bills: (ClientOrder & { isDeposit: boolean })[];
  invoicedCents: number;
  /** Null unless it can be invoiced. */
  billing: { draftIds: string[] } | null;
  canRevise: boolean;
  ending: "withdraw" | "close" | null;
}

async function versionWhere(
  where: { orderId: string } | { revisesId: string },
): Promise<Version | null> {
  const quote = await db.quote.findUnique({ where, omit: { content: true } });
  return quote && { id: quote.orderId, number: quoteNumber(quote) };
}

export async function isSent(actor: Principal, orderId: string): Promise<boolean> {
  const where = { orderId, ...staffScope(actor) };
  const quote = await db.quote.findUnique({ where, select: { sentAt: true } });
  return found(quote, "quote").sentAt !== null;
}

export async function quoteDetail(actor: Principal, id: string): Promise<QuoteDetail> {
  const quote = await findQuote(db, actor, id);
  const { acceptedBy, recordedBy, declineReason, revisesId, bills } = quote;
  const row = quoteRow(quote);
  return {
    ...{ ...row, acceptedBy, recordedBy, declineReason },
    view: quoteView(await quoteContent(db, quote)),
    link: quoteLink(quote),
    addresses: (await addresseesOf(db, quote)).map(({ email }) => email),
    sentAt: quote.sentAt?.toISOString() ?? null,
    acceptedAt: quote.acceptedAt?.toISOString() ?? null,
    declinedAt: quote.declinedAt?.toISOString() ?? null,
    withdrawnAt: quote.withdrawnAt?.toISOString() ?? null,
    earlier: revisesId ? await versionWhere({ orderId: revisesId }) : null,
    later: await versionWhere({ revisesId: id }),
    bills: bills.map((bill) => ({ ...clientOrder(bill), isDeposit: bill.isDeposit })),
    invoicedCents: invoicedCents(bills),
    billing: isBillable(quote) ? { draftIds: draftBillsOf(quote) } : null,
    canRevise: obstacleToRevision(quote) === null,
    ending: ENDING[row.standing] ?? null,
  };
}
