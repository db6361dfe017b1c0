import type { PaymentMethod } from "~/platform/db/client.server";
import type { Kind } from "../money/kinds";

interface Counted {
  kind: Kind;
  clientId: string | null;
  method: PaymentMethod;
  amountCents: number;
  taxCents: number;
  feeCents: number | null;
  feeOn: string | null;
}

export interface Measure {
  label: string;
  /** What an entry adds to it in a period that ends on `lastDay`. Those that add nothing are not its rows. */
  of: (entry: Counted, lastDay: string) => number;
}

export function netOf({ amountCents, feeCents }: Counted): number {
  return amountCents - (feeCents ?? 0);
}

export function revenueOf({ amountCents, taxCents }: Counted): number {
  return amountCents - taxCents;
}

export const MEASURES = {
  payments: {
    label: "Payments",
    of: ({ kind, amountCents }) => (kind === "payment" ? amountCents : 0),
  },
  refunds: {
    label: "Refunds",
    of: ({ kind, amountCents }) => (kind === "payment" ? 0 : 0 - amountCents),
  },
  fees: { label: "Stripe's fees", of: ({ feeCents }) => feeCents ?? 0 },
  net: { label: "Net", of: netOf },
  tax: { label: "Tax", of: ({ taxCents }) => taxCents },
  revenue: { label: "Revenue", of: revenueOf },
  unmatched: {
    label: "Matches no order",
    of: ({ clientId, amountCents }) => (clientId ? 0 : amountCents),
  },
  // A fee that counts after the period stays unknown to it, so that a closed month does not change.
  "unknown-fees": {
    label: "Fees not known",
    of: ({ kind, method, feeOn }, lastDay) =>
      Number(kind === "payment" && method === "stripe" && (feeOn === null || feeOn > lastDay)),
  },
} satisfies Record<string, Measure>;

export type MeasureName = keyof typeof MEASURES;

export const MEASURE_NAMES = Object.keys(MEASURES) as MeasureName[];
