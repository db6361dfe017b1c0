import { db, type OrderKind } from "~/platform/db/client.server";
import { DomainError } from "../basics/errors";
import { documentNumber, documentPath } from "../documents/document";
import { LIVE_ATTEMPT } from "./attempts.server";
import { fulfilCheckout } from "./fulfil.server";
import { whileSomeoneWaits } from "./stripe-calls.server";

/** A paid order, as the page that a buyer comes back to describes it. */
export interface CompletedPurchase {
  orderId: string;
  userId: string;
  kind: OrderKind;
  service: string;
  productName: string;
  minutes: number;
  priceCents: number;
  receipt: { number: string; path: string } | null;
  /** The minute session that it bought, while that has no time. */
  unscheduledSessionId: string | null;
}

export type CheckoutOutcome =
  | { state: "paid"; purchase: CompletedPurchase }
  /** `unapplied` is money that arrived but could not settle its order. */
  | { state: "processing" | "unpaid" | "failed" | "unapplied"; orderId: string };

/** The order that a Checkout Session paid for. `userId` is left out only for admins. */
export async function findPurchase(
  checkoutSessionId: string,
  userId?: string,
): Promise<CompletedPurchase | null> {
  const payment = await db.payment.findUnique({
    where: { checkoutSessionId, settlesOrder: true, order: { userId } },
    select: { order: { include: { session: true, documents: { where: { kind: "receipt" } } } } },
  });
  const order = payment?.order;
  if (!order) return null;
  const [receipt] = order.documents;
  return {
    orderId: order.id,
    userId: order.userId,
    kind: order.kind,
    service: order.service,
    productName: order.productName,
    minutes: order.minutes,
    priceCents: order.priceCents,
    receipt: receipt ? { number: documentNumber(receipt), path: documentPath(receipt.id) } : null,
    unscheduledSessionId: order.session?.status === "pending" ? order.session.id : null,
  };
}

/**
 * What became of a checkout that somebody has just come back from. The webhook may lag, so an
 * undecided one is checked with Stripe. `userId` is left out only for admins.
 */
export async function confirmCheckout(
  checkoutSessionId: string,
  userId?: string,
): Promise<CheckoutOutcome> {
  const attempt = await db.paymentAttempt.findUnique({
    where: { checkoutSessionId, order: { userId } },
  });
  if (!attempt) {
    throw new DomainError("We could not find this payment in your account.", { code: "not_found" });
  }
  const status = LIVE_ATTEMPT.includes(attempt.status)
    ? await whileSomeoneWaits(() => fulfilCheckout(checkoutSessionId))
    : attempt.status;

  const { orderId } = attempt;
  if (status === "processing" || status === "failed") return { state: status, orderId };
  if (status !== "paid") return { state: "unpaid", orderId };
  const purchase = await findPurchase(checkoutSessionId, userId);
  return purchase ? { state: "paid", purchase } : { state: "unapplied", orderId };
}
