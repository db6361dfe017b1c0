import type { CreditKind, Order, PaymentMethod, RefundKind } from "~/platform/db/client.server";
import { type Books, creditsInForce, figuresOf, isCreditedInFull, keptCents } from "./books";

export const METHOD_NAMES: Record<PaymentMethod, string> = {
  stripe: "Online payment",
  invoice: "Payment by invoice",
};

export const REFUND_NAMES: Record<RefundKind, string> = {
  refund: "Refund",
  discount: "Discount",
  lost_dispute: "Chargeback",
};

export const CREDIT_NAMES: Record<CreditKind, string> = {
  ...REFUND_NAMES,
  correction: "Credit",
  write_off: "Write-off",
  cancellation: "Cancellation",
};

export type OrderStanding =
  | "draft"
  | "open"
  | "awaiting payment"
  | "part paid"
  | "overdue"
  | "not completed"
  | "processing"
  | "paid"
  | "partly refunded"
  | "refunded"
  | "credited"
  | "written off"
  | "cancelled";

function openStanding(order: Books, today: string): OrderStanding {
  if (!isInvoiced(order)) return "not completed";
  if (order.dueOn && order.dueOn < today) return "overdue";
  if (keptCents(order) > 0) return "part paid";
  return order.origin === "written" ? "open" : "awaiting payment";
}

/** The filters of `listOrders` follow these rules. */
export function closedStanding(order: Books): OrderStanding {
  const kinds = creditsInForce(order).map(({ kind }) => kind);
  if (order.status === "paid" && isCreditedInFull(order))
    return order.outstandingCents < 0 ? "credited" : "refunded";
  if (kinds.includes("write_off")) return "written off";
  if (order.status === "cancelled")
    return kinds.length === 0 || kinds.includes("cancellation") ? "cancelled" : "credited";
  return kinds.length > 0 && figuresOf(order).refundedCents > 0 ? "partly refunded" : "paid";
}

/** An order's status in words. `isProcessing` says that a bank payment has yet to settle. */
export function orderStanding(
  order: Books,
  { today, isProcessing }: { today: string; isProcessing: boolean },
): OrderStanding {
  if (order.status === "draft") return "draft";
  if (order.status !== "open") return closedStanding(order);
  return isProcessing ? "processing" : openStanding(order, today);
}

/** Whether an open order has an invoice, which it gets when it is placed. */
export function isInvoiced({ method, origin }: Pick<Order, "method" | "origin">): boolean {
  return method === "invoice" || origin !== "shop";
}

/** Whether an order with this standing is a debt that can be paid now. */
export function isOwed(standing: OrderStanding): boolean {
  return ["open", "awaiting payment", "part paid", "overdue"].includes(standing);
}
