import type { Lot, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { prorate } from "../basics/numbers";
import { refundableCents } from "../orders/refund-rules";
import { transactOnce } from "../submissions/once.server";
import { confirmRefund, openRefund, type RefundResult } from "./refund.server";

interface Discount {
  actor: Principal;
  lotId: string;
  percent: number;
}

function centsOff(priceCents: number, percent: number): number {
  const cents = priceCents - prorate(priceCents, 100 - percent, 100);
  if (cents <= 0) throw new DomainError("These hours have no price left to discount.");
  return cents;
}

async function lowerPrice(tx: Tx, lot: Lot, { actor, percent }: Discount): Promise<void> {
  const priceCents = lot.priceCents - centsOff(lot.priceCents, percent);
  await tx.lot.update({ where: { id: lot.id }, data: { priceCents } });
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

/** Returns the id of the refund, or null for granted or imported hours, which have no payment. */
async function openDiscount(tx: Tx, discount: Discount): Promise<string | null> {
  const { actor, lotId, percent } = discount;
  const where = { id: lotId, voidedAt: null };
  const lot = found(await tx.lot.findUnique({ where }), "hours package");
  const payment =
    lot.orderId &&
    (await tx.payment.findFirst({
      where: { orderId: lot.orderId, settlesOrder: true },
      include: { refunds: true },
    }));
  if (!payment) {
    await lowerPrice(tx, lot, discount);
    return null;
  }
  return openRefund(tx, {
    actor,
    paymentId: payment.id,
    kind: "discount",
    amountCents: centsOff(refundableCents(payment), percent),
    reason: `${percent}% discount`,
  });
}

/** Returns a share of what the client still pays for a lot, and leaves them its minutes. */
export async function discountLot(discount: Discount): Promise<RefundResult> {
  authorize(discount.actor, "payments.manage");
  const refundId = await transactOnce(discount.actor, (tx) => openDiscount(tx, discount));
  return refundId ? confirmRefund(refundId) : { isConfirmed: true };
}
