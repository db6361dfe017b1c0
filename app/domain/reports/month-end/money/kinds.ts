/** What can happen to an order's money, by the words that the money reports use for it. */
export const KIND_NAMES = {
  invoice: "Invoice",
  receipt: "Sale on a receipt",
  receipt_replaced: "Receipt replaced by an invoice",
  payment: "Payment",
  matched: "Earlier payment matched",
  mistake: "Payment, since undone",
  undoing: "Payment undone",
  refund: "Refund",
  refund_failed: "Refund failed",
  chargeback: "Dispute lost",
  chargeback_reversed: "Dispute won on appeal",
  credit: "Credit",
  write_off: "Write-off",
  credit_reversed: "Credit reversed",
  adjustment: "Tax adjustment",
  moved: "Moved by a merge",
  fee: "Payment fee",
  dispute_fee: "Dispute fee",
} as const;

export type Kind = keyof typeof KIND_NAMES;

/** What every row of the money reports has. */
export interface Entry {
  kind: Kind;
  /** In milliseconds. */
  at: number;
  orderId: string | null;
  /** Whose the order was at the time. Null for money that matches no order. */
  clientId: string | null;
  /** Its own document, if it has one. */
  documentId?: string | null;
}

export function oldestFirst(a: { at: number }, b: { at: number }): number {
  return a.at - b.at;
}

export function isWithin(span: { startsAt: Date; endsAt: Date }, { at }: { at: number }): boolean {
  return at >= span.startsAt.getTime() && at < span.endsAt.getTime();
}
