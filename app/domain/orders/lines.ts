/** The lines of an invoice that staff write: what they come to, and what is refused. */
import type { LineKind, TaxTreatment } from "~/platform/db/client.server";
import { DomainError } from "../basics/errors";
import { formatHours, formatMoney } from "../basics/format";
import { prorate, sum } from "../basics/numbers";
import { MAX_CENTS } from "../basics/stripe-amounts";
import { computeTaxes, type Rate, type Taxes, totalTax } from "../tax/compute";

export const MAX_LINES = 200;

/** Quantities are in thousandths. */
export const ONE = 1000;

const MAX_QUANTITY = 1_000_000 * ONE;
const MAX_HOURS = 10_000;

export interface LineInput {
  /** Of a line that the draft already has. It keeps its id and any work that it holds. */
  id?: string | null;
  /** By default what the line was, or else a fee. A negative price makes a fee a discount. */
  kind?: LineKind | null;
  description: string;
  /** In thousandths, and in hours for a line of time. One by default. */
  quantity?: number | null;
  /** A line of time may give these in place of a quantity. */
  minutes?: number | null;
  /** Net of tax, and for an hour on a line of time. */
  unitPriceCents: number;
  /** Needed for hours sold. */
  service?: string | null;
  /** A rate's id or name, or null for no tax. Left out, it is the client's rate. */
  tax?: string | null;
  /** The unbilled `UncoveredWork` that the line is to hold. It then has their minutes. */
  workIds?: string[];
  /** Makes a new line the fee of a retainer's period, which gives so many minutes. */
  retainerMinutes?: number;
  /** Makes a new discount the deduction of a deposit. */
  isDeduction?: boolean;
}

export interface LineFigures {
  kind: LineKind;
  quantity: number;
  minutes: number;
  unitPriceCents: number;
  netCents: number;
}

/** A fault in one line, shown beside that line's field. */
export function lineError(index: number, field: string, problem: string): DomainError {
  return new DomainError(`Line ${index + 1}: ${problem}`, { field: `lines[${index}].${field}` });
}

function kindOf({ kind, unitPriceCents }: LineInput): LineKind {
  if (kind === "hours" || kind === "work") return kind;
  return unitPriceCents < 0 ? "discount" : "fee";
}

/** Time is priced by the minute, so 10 minutes cost a sixth of an hour and not 0.167 of one. */
export function figureLine(line: LineInput, index: number): LineFigures {
  const { unitPriceCents } = line;
  const kind = kindOf(line);
  const isTime = kind === "hours" || kind === "work";
  const typed = line.quantity ?? ONE;
  const minutes = isTime ? (line.minutes ?? Math.round((typed * 60) / ONE)) : 0;
  const quantity = isTime ? Math.round((minutes * ONE) / 60) : typed;
  if (!Number.isInteger(quantity) || quantity <= 0) {
    throw lineError(
      index,
      "quantity",
      isTime ? "the time must be at least a minute." : "the quantity must be more than zero.",
    );
  }
  if (quantity > (isTime ? MAX_HOURS * ONE : MAX_QUANTITY))
    throw lineError(index, "quantity", "the quantity is too large.");
  if (isTime && unitPriceCents < 0) {
    throw lineError(
      index,
      "unitPrice",
      "time cannot have a negative price. Give a discount a line of its own.",
    );
  }
  const netCents = isTime
    ? prorate(unitPriceCents, minutes, 60)
    : prorate(unitPriceCents, quantity, ONE);
  if (Math.max(Math.abs(netCents), Math.abs(unitPriceCents)) > MAX_CENTS) {
    throw lineError(index, "unitPrice", `a line can come to at most ${formatMoney(MAX_CENTS)}.`);
  }
  return { kind, quantity, minutes, unitPriceCents, netCents };
}

/** A period's hours have opened, so only their price and their words can change. */
export function figureRetainerFee(line: LineInput, index: number, minutes: number): LineFigures {
  if ((line.quantity ?? ONE) !== ONE || line.minutes) {
    throw lineError(
      index,
      "quantity",
      `it is the fee for one period of a retainer, with ${formatHours(minutes)}. Only its price can change.`,
    );
  }
  if (line.unitPriceCents < 0)
    throw lineError(index, "unitPrice", "a retainer's fee cannot be negative.");
  return { ...figureLine({ ...line, kind: "fee" }, index), kind: "hours", minutes };
}

export interface Totals {
  taxes: Taxes | null;
  taxCents: number;
  priceCents: number;
}

export function totalsOf(
  lines: { netCents: number; taxRate: Rate | null }[],
  treatment: TaxTreatment,
): Totals {
  const netCents = sum(lines.map((line) => line.netCents));
  const taxes = computeTaxes(lines, treatment);
  const taxCents = totalTax(taxes);
  const priceCents = netCents + taxCents;
  if (Math.min(netCents, priceCents) < 0) {
    throw new DomainError(
      `The total cannot be negative, and these lines come to ${formatMoney(Math.min(netCents, priceCents))}. To give money back, credit the earlier invoice.`,
    );
  }
  if (taxCents < 0) {
    throw new DomainError(
      "The tax cannot be negative. Give the discount the tax rate of the lines that it is for.",
    );
  }
  if (priceCents > MAX_CENTS) {
    throw new DomainError(
      `An invoice can come to at most ${formatMoney(MAX_CENTS)}. Split it in two.`,
    );
  }
  return { taxes, taxCents, priceCents };
}
