import type { OrderLine } from "~/platform/db/client.server";
import { formatHours } from "../basics/format";
import { formatQuantity } from "../documents/document";
import { taxLabel } from "../tax/compute";
import { type Books, creditsInForce, type Figures, figuresOf, taxesOf } from "./books";
import { REFUND_NAMES } from "./labels";
import { discountOn, type LineDiscount } from "./line-discount";
import { sharesLeft } from "./shares";

export interface ShownLine extends Pick<
  OrderLine,
  "id" | "description" | "unitPriceCents" | "netCents"
> {
  /** Such as "3" or "1h 30m". */
  quantity: string;
  tax: string | null;
  /** What has not been credited. */
  leftCents: number;
}

/** An order's lines and money, as its client and the agency both see them. */
export interface Account extends Figures {
  /** Staff wrote it, so its lines are worth listing. */
  isWritten: boolean;
  /** False for a plain purchase, whose status says all. */
  hasBalance: boolean;
  lines: ShownLine[];
  discount: LineDiscount | null;
  netCents: number;
  taxes: { label: string; cents: number }[];
  taxNote: string | null;
  poNumber: string | null;
  note: string | null;
}

export function accountOf(order: Books): Account {
  const { parts = [], note: taxNote = null } = taxesOf(order) ?? {};
  const left = sharesLeft(order).lineCents;
  const figures = { ...figuresOf(order), outstandingCents: order.outstandingCents };
  const isWritten = order.origin === "written";
  const isPlain =
    [0, order.priceCents].includes(figures.paidCents) &&
    creditsInForce(order).every(({ kind }) => kind in REFUND_NAMES || kind === "cancellation");
  return {
    ...figures,
    isWritten,
    hasBalance: isWritten || !isPlain || ![0, order.priceCents].includes(order.outstandingCents),
    lines: order.lines.map(({ id, description, unitPriceCents, netCents, ...line }) => ({
      ...{ id, unitPriceCents, netCents },
      description: line.isRetainerFee
        ? `${description} (${formatHours(line.minutes)})`
        : description,
      quantity:
        line.minutes > 0 && !line.isRetainerFee
          ? formatHours(line.minutes)
          : formatQuantity(line.quantity),
      tax:
        parts
          .filter(({ rateId }) => rateId === line.taxRateId)
          .map(taxLabel)
          .join(" + ") || null,
      leftCents: left[line.position] ?? 0,
    })),
    discount: discountOn(order.lines),
    netCents: order.priceCents - order.taxCents,
    taxes: parts.map((part) => ({ label: taxLabel(part), cents: part.taxCents })),
    taxNote,
    poNumber: order.poNumber,
    note: order.note,
  };
}

/** The form field for the amount to credit of a line. */
export function creditField(position: number): string {
  return `amount-${position}`;
}
