import { db } from "~/platform/db/client.server";
import { type Principal, SYSTEM } from "../access/principal";
import { scopeOf } from "../access/scope";
import { DomainError } from "../basics/errors";
import { documentNumber, documentPath } from "../documents/document";
import { type ItemKind, itemOf } from "../orders/item.server";
import { LIVE_ATTEMPT } from "./attempts.server";
import { fulfilCheckout } from "./fulfil.server";
import { whileSomeoneWaits } from "./stripe-calls.server";

/** A paid order, as the page that a buyer comes back to describes it. */
export interface CompletedPurchase {
  orderId: string;
  clientId: string;
  /** `invoice` for a bill, a purchase whose hours were already open, and a test of a plan. */
  kind: Exclude<ItemKind, "afterwards">;
  service: string;
  productName: string;
  minutes: number;
  validMonths?: number | null;
  /** What this checkout took. */
  priceCents: number;

  receipt: { number: string; path: string } | null;
  /** The minute session that it bought, while that has no time. */
  unscheduledSessionId: string | null;
}

export type CheckoutOutcome =
  | { state: "paid"; purchase: CompletedPurchase }
  /** `unapplied` is money that arrived but could not settle its order. */
  | { state: "processing" | "unpaid" | "failed" | "unapplied"; orderId: string };

/** The order that a Checkout Session paid for.  */
export async function findPurchase(
  actor: Principal,
  checkoutSessionId: string,
): Promise<CompletedPurchase | null> {
  const payment = await db.payment.findUnique({
    where: { checkoutSessionId, settlesOrder: true, order: scopeOf(actor, "orders.read") },
    select: {
      amountCents: true,
      order: {
        include: {
          lines: true,
          session: true,
          documents: { where: { kind: "receipt", voidedAt: null } },
        },
      },
    },
  });
  const order = payment?.order;
  if (!order) return null;
  const [receipt] = order.documents;
  const { kind, service, productName, minutes, validMonths } = itemOf(order);
  const isTestPlan = kind === "plan" && order.isTest;
  return {
    orderId: order.id,
    clientId: order.clientId,
    kind:
      kind === "afterwards" || order.isOnTerms || order.status !== "paid" || isTestPlan
        ? "invoice"
        : kind,
    service: service ?? "",
    productName,
    minutes,
    validMonths,
    priceCents: payment.amountCents,

    receipt: receipt ? { number: documentNumber(receipt), path: documentPath(receipt.id) } : null,
    unscheduledSessionId: order.session?.status === "pending" ? order.session.id : null,
  };
}

/**
 * What became of a checkout that somebody has just come back from. The webhook may lag, so an
 * undecided one is checked with Stripe.
 */
export async function confirmCheckout(
  actor: Principal,
  checkoutSessionId: string,
): Promise<CheckoutOutcome> {
  const attempt = await db.paymentAttempt.findUnique({
    where: { checkoutSessionId, order: scopeOf(actor, "orders.read") },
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
  const purchase = await findPurchase(actor, checkoutSessionId);
  return purchase ? { state: "paid", purchase } : { state: "unapplied", orderId };
}

/** For a buyer who cannot sign in. The id cannot be guessed, and gives away only the outcome. */
export async function checkoutState(checkoutSessionId: string): Promise<CheckoutOutcome["state"]> {
  return (await confirmCheckout(SYSTEM, checkoutSessionId)).state;
}

/** For a payer who came by an invoice's link. Null for a checkout that is not that order's. */
export async function checkoutStateOf(
  orderId: string,
  checkoutSessionId: string,
): Promise<CheckoutOutcome["state"] | null> {
  const isOwn = await db.paymentAttempt.count({ where: { orderId, checkoutSessionId } });
  return isOwn ? checkoutState(checkoutSessionId) : null;
}
