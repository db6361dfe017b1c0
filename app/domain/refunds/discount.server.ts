import type { Lot, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { formatMoney } from "../basics/format";
import { prorate } from "../basics/numbers";
import { repriceLot } from "../ledger/movements.server";
import { type Books, paymentsApplied, type PaymentWithRefunds } from "../orders/books";
import { readBooks } from "../orders/books.server";
import { refundableCents } from "../orders/refund-rules";
import { chargedFor, lineLeft, partOf } from "../orders/shares";
import { creditOrder } from "../receivables/credit.server";
import { assertPeriodOpen, businessDate } from "../settings/books.server";
import { transactOnce } from "../submissions/once.server";
import { confirmRefund, openRefund, type RefundResult } from "./refund.server";

interface Discount {
  actor: Principal;
  lotId: string;
  percent: number;
  /** The price that the form showed. */
  seenCents?: number | null;
}

function centsOff(priceCents: number, { percent, seenCents }: Discount): number {
  if ((seenCents ?? priceCents) !== priceCents) {
    throw new DomainError(
      `The price changed to ${formatMoney(priceCents)} meanwhile, so no discount was given.`,
    );
  }
  const cents = priceCents - prorate(priceCents, 100 - percent, 100);
  if (cents <= 0) throw new DomainError("These hours have no price left to discount.");
  return cents;
}

/** An invoice that is not settled, or that no one payment covers enough of, gets a credit note alone. */
function paymentToDiscount(order: Books, amountCents: number): PaymentWithRefunds | undefined {
  if (order.outstandingCents !== 0) return undefined;
  const isWaiting = ({ refunds }: PaymentWithRefunds): boolean =>
    refunds.some(({ status }) => status === "requested");
  const payments = paymentsApplied(order);
  return (
    payments.find(isWaiting) ??
    payments.findLast((payment) => refundableCents(payment) >= amountCents)
  );
}

async function lowerPrice(tx: Tx, lot: Lot, discount: Discount): Promise<void> {
  const { actor, percent } = discount;
  const priceCents = lot.priceCents - centsOff(lot.priceCents, discount);
  await repriceLot(tx, lot, priceCents, "granted");
  await recordAudit(tx, {
    actor,
    action: "lot.discounted",
    summary: `Took ${percent}% off the price of ${lot.label}`,
    clientId: lot.clientId,
    subjectId: lot.id,
    before: { priceCents: lot.priceCents },
    after: { priceCents },
  });
}

/** Returns the id of the refund, or null if no money goes back now. */
async function openDiscount(tx: Tx, discount: Discount): Promise<string | null> {
  const { actor, lotId, percent } = discount;
  const lot = found(
    await tx.lot.findUnique({ where: { id: lotId, voidedAt: null } }),
    "hours package",
  );
  const { orderId, lineId } = lot;
  if (!orderId || !lineId) {
    await lowerPrice(tx, lot, discount);
    return null;
  }
  const order = await readBooks(tx, orderId);
  if (order.status === "draft") {
    throw new DomainError(
      "The invoice for these hours is still a draft. Change its fee there, under Payments.",
    );
  }
  const amountCents = centsOff(chargedFor(order, lineId), discount);
  const reason = `${percent}% discount`;
  const payment = paymentToDiscount(order, amountCents);
  if (payment)
    return openRefund(tx, {
      actor,
      paymentId: payment.id,
      kind: "discount",
      lineId,
      amountCents,
      reason,
    });

  await assertPeriodOpen(tx, businessDate());
  const shares = partOf(lineLeft(order, lineId), amountCents);
  await creditOrder(tx, order, { actor, kind: "discount", shares, note: reason });
  return null;
}

/** Returns a share of what the client still pays for a lot, and leaves them its minutes. */
export async function discountLot(discount: Discount): Promise<RefundResult> {
  authorize(discount.actor, "payments.manage");
  const refundId = await transactOnce(discount.actor, (tx) => openDiscount(tx, discount));
  return refundId ? confirmRefund(refundId) : { isConfirmed: true };
}
