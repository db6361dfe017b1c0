/** After a restore, a period's payment can be heard of before its invoice has been made again. */
import { db, type Order, type Payment, transact, type Tx } from "~/platform/db/client.server";
import { forEachDespiteFailures } from "~/platform/worker.server";
import { STRIPE } from "../access/principal";
import { clearFlag, rewordFlag } from "../audit/flags.server";
import { DomainError } from "../basics/errors";
import { strayPaymentFlag } from "../payments/stray-payments.server";
import { freezeOrThaw } from "../receivables/lots.server";
import { applyPayment, assertPaymentMayChange } from "../receivables/receive.server";
import { applyRefund } from "../refunds/effects.server";

/** Its refunds had no order to credit, so they are applied afresh after it. */
async function applyTo(tx: Tx, order: Order, paymentId: string): Promise<void> {
  const payment = await tx.payment.findUnique({
    where: { id: paymentId, orderId: null, currency: order.currency, isTest: order.isTest },
    include: {
      refunds: { where: { appliedAt: { not: null }, reversedAt: null }, orderBy: { id: "asc" } },
    },
  });
  if (!payment) return;
  const { refunds } = payment;
  if (refunds.length > 0) await assertPaymentMayChange(tx, payment);

  const where = { id: { in: refunds.map(({ id }) => id) } };
  await tx.refund.updateMany({ where, data: { appliedAt: null } });
  await applyPayment(tx, STRIPE, order.id, payment);
  for (const refund of refunds) await applyRefund(tx, STRIPE, { ...refund, appliedAt: null });
  await freezeOrThaw(tx, order.id);
  await clearFlag(tx, strayPaymentFlag(payment));
}

async function applyIfIssued({ id, awaitedPeriod }: Payment): Promise<void> {
  const [retainerId, periodStartsOn] = awaitedPeriod?.split("/") ?? [];
  const where = { retainerId, periodStartsOn, status: "open" } as const;
  if (!(await db.order.count({ where }))) return;
  try {
    await transact(async (tx) => {
      const order = await tx.order.findFirst({ where });
      if (order) await applyTo(tx, order, id);
    });
  } catch (error) {
    if (!(error instanceof DomainError)) throw error;
    const message = `A payment for a retainer's period cannot go to its invoice. ${error.message}`;
    await transact((tx) => rewordFlag(tx, strayPaymentFlag({ id }), message));
  }
}

export async function applyAwaitedPayments(): Promise<void> {
  const where = { orderId: null, awaitedPeriod: { not: null } };
  const waiting = await db.payment.findMany({ where, orderBy: { id: "asc" } });
  await forEachDespiteFailures(waiting, applyIfIssued);
}

/** Whether an invoice has been paid by money that has yet to go to it. */
export async function hasPaymentWaiting(reader: Tx, order: Order): Promise<boolean> {
  const awaitedPeriod = `${order.retainerId}/${order.periodStartsOn}`;
  return (await reader.payment.count({ where: { orderId: null, awaitedPeriod } })) > 0;
}
