/** An invoice's lines as the editor's fields hold them. The browser reads them as the server does. */
import type { LineKind } from "~/platform/db/client.server";
import { amountText } from "../basics/currency";
import { parseDuration } from "../basics/duration";
import { readCents } from "../basics/typed-amount";
import { parseNumber, readsEitherWay } from "../basics/typed-number";
import type { Rates } from "../catalog/products";
import { formatQuantity } from "../documents/document";
import { type LineInput, ONE } from "../orders/lines";
import { formatLength } from "../work/length";

export const LINE_KINDS = ["hours", "work", "fee", "discount"] as const satisfies LineKind[];

const LINE_FIELDS = [
  "id",
  "kind",
  "service",
  "description",
  "quantity",
  "unitPrice",
  "tax",
] as const;
type LineField = (typeof LINE_FIELDS)[number];

/** A field that is not on the page is undefined. */
export type TypedLine = Partial<Record<LineField, string>>;

type Fields = Record<string, unknown>;

/** A line's slot is the N of `lines[N]`. It keeps it when others are removed, so there may be gaps. */
export interface Row {
  slot: number;
  kind: LineKind;
}

export function fieldName(slot: number, field: LineField): string {
  return `lines[${slot}].${field}`;
}

export function kindNamed(typed: unknown): LineKind | undefined {
  return LINE_KINDS.find((kind) => kind === typed);
}

export function isTime(kind: LineKind | null | undefined): boolean {
  return kind === "hours" || kind === "work";
}

export function rowsIn(fields: Fields): Row[] {
  const slots = Object.keys(fields).flatMap((name) => /^lines\[(\d+)\]/.exec(name)?.[1] ?? []);
  return [...new Set(slots.map(Number))]
    .sort((a, b) => a - b)
    .map((slot) => ({ slot, kind: kindNamed(fields[fieldName(slot, "kind")]) ?? "fee" }));
}

export function lineIn(fields: Fields, slot: number): TypedLine {
  return Object.fromEntries(
    LINE_FIELDS.map((field) => [field, fields[fieldName(slot, field)]?.toString()]),
  );
}

export function fieldsOf(slot: number, line: TypedLine): Record<string, string> {
  return Object.fromEntries(
    LINE_FIELDS.flatMap((field) =>
      line[field] === undefined ? [] : [[fieldName(slot, field), line[field]]],
    ),
  );
}

/** What a line starts as. `tax` is the id of the client's rate. */
export function blankLine(kind: LineKind, tax: string): Required<TypedLine> {
  const description = kind === "discount" ? "Discount" : "";
  return { id: "", kind, service: "", description, quantity: "1", unitPrice: "", tax };
}

/** 90 → "1.5", and 70 → "1:10", which has no exact decimal. */
function hoursText(minutes: number): string {
  return minutes % 15 === 0 ? String(minutes / 60) : formatLength(minutes);
}

/** A last zero keeps 1.125 from reading as a thousand and more. */
export function withDecimalPoint(quantity: string): string {
  return quantity.replace(/^\s*([1-9]\d{0,2}\.\d{3})\s*$/, (_all, digits) => `${digits}0`);
}

export function asTyped(line: LineInput): TypedLine {
  return {
    id: line.id ?? "",
    kind: line.kind ?? "fee",
    service: line.service ?? "",
    description: line.description,
    quantity: line.minutes
      ? hoursText(line.minutes)
      : withDecimalPoint(formatQuantity(line.quantity ?? ONE)),
    unitPrice: amountText(line.kind === "discount" ? -line.unitPriceCents : line.unitPriceCents),
    tax: line.tax ?? "",
  };
}

type Reading<Value> = Value | { problem: string };

function doubt(digits: string): { problem: string } {
  const [whole, fraction] = [digits.replace(/[.,]/, ""), `${digits.replace(",", ".")}0`];
  return { problem: `could be thousands or a decimal. Write ${whole} or ${fraction}` };
}

/** A problem is in words that follow the field's label. Blank means one. */
export function readQuantity({
  kind,
  quantity = "",
}: TypedLine): Reading<Pick<LineInput, "quantity" | "minutes">> {
  const text = quantity.normalize("NFKC").trim();
  if (!text) return {};
  if (isTime(kindNamed(kind))) {
    const duration = parseDuration(text, "hours");
    if (!duration) return { problem: "must be a length such as 10, 1.5 or 1:30" };
    return "doubtful" in duration
      ? doubt(duration.doubtful)
      : { minutes: Math.round(duration.minutes) };
  }
  if (readsEitherWay(text, "hours")) return doubt(text);
  const units = parseNumber(text);
  if (units === null || !Number.isFinite(units))
    return { problem: "must be a number above zero, such as 1 or 2.5" };
  const thousandths = Math.round(units * ONE);
  return thousandths / ONE === units
    ? { quantity: thousandths }
    : { problem: "can have at most three decimals" };
}

/** A discount comes off whichever sign it is typed with. Hours left blank cost the client's rate. */
export function readPrice(
  { kind, service = "", unitPrice = "" }: TypedLine,
  rates: Rates,
): Reading<{ cents: number }> {
  if (!unitPrice.trim()) {
    const rate = kind === "hours" && Object.hasOwn(rates, service) ? rates[service] : undefined;
    return rate === undefined ? { problem: "is required" } : { cents: rate };
  }
  const price = readCents(unitPrice.trim(), true);
  return kind === "discount" && "cents" in price && price.cents > 0
    ? { cents: -price.cents }
    : price;
}

/** For hours whose description is left blank. */
export function hoursDescription(serviceName: string): string {
  return `Prepaid hours: ${serviceName}`;
}
