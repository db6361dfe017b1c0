import type { Order, PaymentMethod, RefundKind } from "~/platform/db/client.server";

export const METHOD_NAMES: Record<PaymentMethod, string> = {
  stripe: "Online payment",
  invoice: "Payment by invoice",
};

export const REFUND_NAMES: Record<RefundKind, string> = {
  refund: "Refund",
  discount: "Discount",
  lost_dispute: "Chargeback",
};

export type OrderStanding =
  | "awaiting payment"
  | "not completed"
  | "processing"
  | "paid"
  | "partly refunded"
  | "refunded"
  | "cancelled";

/** An order's status in the client's words. */
export function orderStanding(
  order: Pick<Order, "status" | "method" | "origin" | "priceCents"> & {
    refundedCents: number;
    /** Whether a bank payment has yet to settle. */
    isProcessing: boolean;
  },
): OrderStanding {
  if (order.status === "cancelled") return "cancelled";
  if (order.status === "open") {
    if (order.isProcessing) return "processing";
    return isInvoiced(order) ? "awaiting payment" : "not completed";
  }
  if (order.refundedCents === 0) return "paid";
  return order.refundedCents < order.priceCents ? "partly refunded" : "refunded";
}

/** Whether an open order has an invoice, which it gets when it is placed. */
export function isInvoiced({ method, origin }: Pick<Order, "method" | "origin">): boolean {
  return method === "invoice" || origin !== "shop";
}
