/** Holds a quote's invoices against what was quoted. */
import type { CreditKind, Order, OrderLine, Quote, Tx } from "~/platform/db/client.server";
import { formatHours, formatMoney } from "../basics/format";
import { prorate, sum } from "../basics/numbers";
import { documentNumber } from "../documents/document";
import { type Books, isCreditedInFull } from "./books";
import { BOOKS } from "./books.server";
import { type Shares, sharesLeft, totalOf } from "./shares";

type Bill = Pick<Books, "status" | "priceCents" | "taxes" | "lines" | "credits">;

/** These give up on the money, and leave the charge standing. */
const LOSSES: CreditKind[] = ["write_off", "lost_dispute", "discount"];

function corrections({ credits }: Bill): Bill["credits"] {
  return credits.filter(({ kind }) => !LOSSES.includes(kind));
}

/** Whether an invoice has been issued, and not taken back in full. */
export function stillCharges(bill: Bill): boolean {
  return bill.status !== "draft" && !isCreditedInFull({ ...bill, credits: corrections(bill) });
}

/** What an issued invoice charges, now that it has been corrected. */
export function chargedBy(bill: Bill): Shares {
  return sharesLeft({ ...bill, credits: corrections(bill) });
}

export function invoicedCents(bills: Bill[]): number {
  return sum(bills.filter(stillCharges).map((bill) => totalOf(chargedBy(bill))));
}

/** The hours that lines sell. One that is partly credited sells that much less. */
function minutesSold(lines: OrderLine[], chargedCents: number[] = []): number {
  return sum(
    lines.map(({ kind, minutes, netCents }, index) => {
      if (kind !== "hours") return 0;
      return netCents > 0 ? prorate(minutes, chargedCents[index] ?? netCents, netCents) : minutes;
    }),
  );
}

/** Null until it is sent. */
export function quoteNumber({ series, number }: Pick<Quote, "series" | "number">): string | null {
  return series && number ? documentNumber({ series, number }) : null;
}

/** How a quote would stand with one more invoice. Amounts include tax. */
export interface QuoteComparison {
  number: string;
  quotedCents: number;
  excessCents: number;
  shortCents: number;
  excessMinutes: number;
  /** What the client still owes on its deposits. */
  unpaidDepositCents: number;
}

/** Null for an order that bills no quote. */
export async function compareWithQuote(
  reader: Tx,
  order: Order & { lines: OrderLine[] },
): Promise<QuoteComparison | null> {
  if (!order.quoteId) return null;
  const quote = await reader.quote.findUniqueOrThrow({
    where: { orderId: order.quoteId },
    include: {
      order: { include: { lines: true } },
      bills: { where: { id: { not: order.id } }, include: BOOKS },
    },
  });
  const others = quote.bills.filter(stillCharges);
  const quotedCents = quote.order.priceCents;
  const cents = invoicedCents(others) + order.priceCents;
  const minutes =
    sum(others.map((bill) => minutesSold(bill.lines, chargedBy(bill).lineCents))) +
    minutesSold(order.lines);
  return {
    number: quoteNumber(quote) ?? "",
    quotedCents,
    excessCents: Math.max(0, cents - quotedCents),
    shortCents: Math.max(0, quotedCents - cents),
    excessMinutes: Math.max(0, minutes - minutesSold(quote.order.lines)),
    unpaidDepositCents: sum(
      others.map((bill) => (bill.isDeposit ? Math.max(0, bill.outstandingCents) : 0)),
    ),
  };
}

/** Null if the invoice stays within its quote. */
export function describeExcess(comparison: QuoteComparison | null): string | null {
  if (!comparison) return null;
  const { number, quotedCents, excessCents, excessMinutes } = comparison;
  const sentences = [
    excessCents > 0 &&
      `With this invoice, quote ${number} is invoiced at ${formatMoney(quotedCents + excessCents)}, which is ${formatMoney(excessCents)} more than was quoted.`,
    excessMinutes > 0 &&
      `The client would get ${formatHours(excessMinutes)} more than quote ${number} offers.`,
  ];
  return sentences.filter(Boolean).join(" ") || null;
}

export interface BilledQuote {
  id: string;
  number: string;
  /** Whether the invoice is a deposit on it. */
  isDeposit: boolean;
}

/** The quote that an order bills, if the order is this client's. */
export async function quoteBilledBy(
  reader: Tx,
  orderId: string | null | undefined,
  clientId: string | null,
): Promise<BilledQuote | null> {
  if (!orderId || !clientId) return null;
  const order = await reader.order.findUnique({
    where: { id: orderId, clientId },
    select: {
      isDeposit: true,
      billedQuote: { select: { orderId: true, series: true, number: true } },
    },
  });
  if (!order?.billedQuote) return null;
  const { billedQuote: quote, isDeposit } = order;
  return { id: quote.orderId, number: quoteNumber(quote) ?? "", isDeposit };
}
