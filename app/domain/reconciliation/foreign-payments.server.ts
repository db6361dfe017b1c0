import { db } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { formatMoney } from "../basics/format";
import { type Paged, paginate } from "../basics/paging";
import { ADMIN_PAYMENT } from "../orders/list-orders.server";
import { type PaymentView, paymentView } from "../payments/payment-view";
import { readClues } from "../payments/stray-payments.server";
import { assertPaymentMayChange } from "../receivables/receive.server";
import { transactOnce } from "../submissions/once.server";
import { clearPaymentFlags } from "./payment-flags.server";

/** Release 1.0 booked every sale of the Stripe account. This site's own name their product. */
function isForeign(payment: { reference: string | null }): boolean {
  return !readClues(payment.reference).product;
}

/** Takes another app's sale out of the books. Nothing changes in Stripe. */
export async function removeForeignPayment(change: {
  actor: Principal;
  paymentId: string;
}): Promise<void> {
  const { actor, paymentId } = change;
  authorize(actor, "payments.manage");
  return transactOnce(actor, async (tx): Promise<undefined> => {
    const where = { id: paymentId, orderId: null };
    const include = { refunds: true, disputes: true };
    const payment = found(await tx.payment.findUnique({ where, include }), "payment");
    if (!isForeign(payment)) {
      throw new DomainError("This payment was made through this site. Match it or refund it.");
    }
    await assertPaymentMayChange(tx, payment);
    await clearPaymentFlags(tx, payment);
    await tx.refund.deleteMany({ where: { paymentId } });
    await tx.dispute.deleteMany({ where: { paymentId } });
    await tx.payment.delete({ where });
    await recordAudit(tx, {
      actor,
      action: "payment.removed",
      summary: `Removed a payment of ${formatMoney(payment.amountCents, payment.currency)} that was not made through this site`,
      subjectId: paymentId,
      before: { amountCents: payment.amountCents, paymentIntentId: payment.paymentIntentId },
    });
  });
}

export type UnmatchedPayment = PaymentView & { isForeign: boolean };

export async function unmatchedPayments(
  actor: Principal,
  page: number,
): Promise<Paged<UnmatchedPayment>> {
  authorize(actor, "payments.manage");
  const where = { orderId: null };
  return paginate(page, await db.payment.count({ where }), async (window) => {
    const include = ADMIN_PAYMENT;
    const orderBy = { receivedAt: "desc" } as const;
    const payments = await db.payment.findMany({ where, include, orderBy, ...window });
    return payments.map((payment) => ({ ...paymentView(payment), isForeign: isForeign(payment) }));
  });
}
