/** The invoices of an accepted quote: any deposits, and then one that has its lines. */
import type { Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { DomainError } from "../basics/errors";
import { formatMoney } from "../basics/format";
import { sum } from "../basics/numbers";
import { documentNumber } from "../documents/document";
import { taxesOf } from "../orders/books";
import { createDraft, discardDraft, inputOf } from "../orders/drafts.server";
import { itemOf } from "../orders/item.server";
import type { LineInput } from "../orders/lines";
import { chargedBy, quoteNumber, stillCharges } from "../orders/quoted.server";
import { transactOnce } from "../submissions/once.server";
import { activeRates } from "../tax/rates.server";
import { depositShares, netByRate, type NetByRate, percentOf } from "./deposit";
import { findQuote, standingOf, type WholeQuote } from "./find.server";

/** A share of the quote, or an amount before tax. */
export type Deposit = { percent: number } | { netCents: number };

type Bill = WholeQuote["bills"][number];

function chargedByRate(bill: Bill): NetByRate {
  const { lineCents } = chargedBy(bill);
  return netByRate(
    bill.lines.map(({ taxRateId }, index) => ({ taxRateId, netCents: lineCents[index] ?? 0 })),
  );
}

/** What no invoice charges yet. */
function leftByRate({ order, bills }: WholeQuote): NetByRate {
  const charged = bills.filter(stillCharges).flatMap((bill) => [...chargedByRate(bill)]);
  return netByRate([
    ...order.lines,
    ...charged.map(([taxRateId, cents]) => ({ taxRateId, netCents: -cents })),
  ]);
}

/** An order without tax for its client's sake chose no rate, so such a line takes the client's. */
function taxFor(order: Parameters<typeof taxesOf>[0], rateId: string | null): LineInput["tax"] {
  return (taxesOf(order)?.treatment ?? "taxed") === "taxed" ? rateId : undefined;
}

/** Fees alone, so that the hours are given once, by the last invoice. */
function depositLines(quote: WholeQuote, deposit: Deposit): LineInput[] {
  const { order } = quote;
  const left = leftByRate(quote);
  const leftCents = sum([...left.values()]);
  const isShare = "percent" in deposit;
  const netCents = isShare ? percentOf(order.lines, deposit.percent) : deposit.netCents;
  const shares = depositShares(left, taxesOf(order), netCents);
  const cents = sum([...shares.values()]);
  if (cents <= 0 || Math.max(cents, netCents) >= leftCents) {
    const beforeTax = order.taxCents > 0 ? " before tax" : "";
    throw new DomainError(
      `A deposit must be more than nothing, and less than the ${formatMoney(Math.max(0, leftCents))}${beforeTax} that is left.`,
      { field: isShare ? "percent" : "amount" },
    );
  }
  const title = isShare ? `Deposit of ${deposit.percent}%` : "Deposit";
  const description = `${title} on quote ${quoteNumber(quote)}\n${itemOf(order).productName}`;
  return [...shares].map(([rateId, unitPriceCents]) => ({
    description,
    unitPriceCents,
    tax: taxFor(order, rateId),
  }));
}

function deductionsFor(bill: Bill): LineInput[] {
  const invoice = bill.documents.find(({ kind }) => kind === "invoice");
  const description = `Less deposit, invoice ${invoice ? documentNumber(invoice) : ""}`;
  return [...chargedByRate(bill)]
    .filter(([, cents]) => cents !== 0)
    .map(([rateId, cents]) => ({
      description,
      unitPriceCents: -cents,
      tax: taxFor(bill, rateId),
      isDeduction: true,
    }));
}

function finalLines({ order, bills }: WholeQuote): LineInput[] {
  return [...inputOf(order).lines, ...bills.filter(stillCharges).flatMap(deductionsFor)];
}

export function isBillable(quote: WholeQuote): boolean {
  return ["accepted", "part invoiced"].includes(standingOf(quote));
}

export function draftBillsOf({ bills }: WholeQuote): string[] {
  return bills.filter(({ status }) => status === "draft").map(({ id }) => id);
}

export async function discardDraftBills(
  tx: Tx,
  actor: Principal,
  quote: WholeQuote,
): Promise<void> {
  for (const id of draftBillsOf(quote)) await discardDraft(tx, actor, id);
}

/** Writes a draft for a deposit, or without one for all that is left. Returns its id. */
export async function draftBill(
  tx: Tx,
  actor: Principal,
  quote: WholeQuote,
  deposit: Deposit | null,
): Promise<string> {
  const { clientId, isTest, poNumber, id: quoteId } = quote.order;
  const inUse = new Set((await activeRates(tx)).map(({ id }) => id));
  const lines = (deposit ? depositLines(quote, deposit) : finalLines(quote)).map((line) => ({
    ...line,
    // A rate that has been archived since gives way to the client's.
    tax: line.tax && !inUse.has(line.tax) ? undefined : line.tax,
  }));
  const isDeposit = deposit !== null;
  const input = { clientId, isTest, poNumber, quoteId, isDeposit, lines };
  return (await createDraft(tx, actor, input)).id;
}

export interface Billing {
  actor: Principal;
  id: string;
  deposit: Deposit | null;
  /** The ids of the drafts that were shown, with commas between them. */
  replaces?: string;
}

/** A quote has one draft at a time, so the new one replaces those that were shown. Returns its id. */
export function billQuote({ actor, id, deposit, replaces = "" }: Billing): Promise<string> {
  return transactOnce(actor, async (tx) => {
    const quote = await findQuote(tx, actor, id);
    if (!isBillable(quote)) {
      throw new DomainError(
        standingOf(quote) === "invoiced"
          ? "This quote has been invoiced already."
          : "Only a quote that stands accepted can be invoiced.",
      );
    }
    if (draftBillsOf(quote).some((draftId) => !replaces.split(",").includes(draftId))) {
      throw new DomainError(
        "A draft invoice has been made for this quote meanwhile. Open it, or send this again to replace it.",
      );
    }
    await discardDraftBills(tx, actor, quote);
    return draftBill(tx, actor, quote, deposit);
  });
}
