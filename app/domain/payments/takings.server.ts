import type { Order, PaymentAttempt, Tx } from "~/platform/db/client.server";
import { STRIPE } from "../access/principal";
import { currencyName } from "../basics/currency";
import { formatMoney } from "../basics/format";
import { isInvoiced } from "../orders/labels";
import { receivePayment } from "../receivables/receive.server";
import { recordStrayPayment, type Taking } from "./stray-payments.server";

/** Why this money cannot go to the order, or null when it can. */
function objectionTo(
  { currency, details }: Taking,
  order: Order,
  attempt: PaymentAttempt | null,
): string | null {
  if (order.status === "paid") return "for an order that was already paid";
  if (order.status === "cancelled") return "for an order that was cancelled";
  if (order.status === "draft") return "for an invoice that is still a draft here";
  if (currency !== order.currency) {
    return `in ${currency.toUpperCase()}, not in ${currencyName(order.currency)}`;
  }
  // A restore can lose the attempt, and the part payment that made it ask for less.
  if (!attempt && isInvoiced(order)) return null;
  const asked = attempt?.amountCents ?? order.priceCents;
  return details.amountCents === asked ? null : `for an order of ${formatMoney(asked)}`;
}

/** Books money that is not in the books yet. Returns whether it went to the order. */
export async function recordTaking(
  tx: Tx,
  taking: Taking,
  order: Order | null,
  attempt: PaymentAttempt | null,
): Promise<boolean> {
  const objection = order && objectionTo(taking, order, attempt);
  if (order && !objection) {
    await receivePayment(tx, STRIPE, order.id, { method: "stripe", ...taking.details });
    return true;
  }
  await recordStrayPayment(tx, {
    taking,
    order,
    objection: objection ?? "for an order that this site does not know",
  });
  return false;
}
