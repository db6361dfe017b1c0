import type { OrderLine } from "~/platform/db/client.server";
import { formatMoney } from "../basics/format";

/** What a code took off a purchase. Its line holds the price that was left. */
export interface LineDiscount {
  code: string;
  /** Net of tax. */
  cents: number;
}

export function discountOn(lines: OrderLine[]): LineDiscount | null {
  const line = lines.find(({ discountCode }) => discountCode);
  return line?.discountCode ? { code: line.discountCode, cents: line.discountCents } : null;
}

/** The rows that come before the net amount: the price without the code, and what it took off. */
export function discountFacts(
  discount: LineDiscount | null | undefined,
  netCents: number,
): [label: string, text: string][] {
  if (!discount) return [];
  return [
    ["Price", formatMoney(netCents + discount.cents)],
    ["Discount", `${formatMoney(discount.cents)} off with ${discount.code}`],
  ];
}
