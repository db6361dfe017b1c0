import type { Kind } from "../money/kinds";

/** opening + invoiced − paid + refunded − credited + moved = closing. Over all clients, nothing is moved. */
export const HEADINGS = ["invoiced", "paid", "refunded", "credited", "moved"] as const;

export type Heading = (typeof HEADINGS)[number];

export const HEADING_NAMES: Record<Heading, string> = {
  invoiced: "Invoiced",
  paid: "Paid",
  refunded: "Refunded",
  credited: "Credited",
  moved: "Moved by a merge",
};

export const KINDS_UNDER: Record<Heading, Kind[]> = {
  invoiced: ["invoice", "receipt", "receipt_replaced"],
  paid: ["payment", "matched", "mistake", "undoing"],
  refunded: ["refund", "refund_failed", "chargeback", "chargeback_reversed"],
  credited: ["credit", "write_off", "credit_reversed"],
  moved: ["moved"],
};

/** A change of the balance as its heading shows it: what is paid or credited is positive. */
export function shownUnder(heading: Heading, cents: number): number {
  return heading === "paid" || heading === "credited" ? 0 - cents : cents;
}
