import { now } from "~/platform/clock";
import { db, type Order, transact, type Tx } from "~/platform/db/client.server";
import type { Actor } from "../actor";
import { recordAudit } from "../audit/record.server";
import { found } from "../errors";
import { formatMoney } from "../format";
import { assertOpen, closeLiveAttempts, withOrderLock } from "./attempts.server";
import { mailInvoiceCancelled } from "./mails.server";
import { settleOrder } from "./settle-order.server";

interface OrderChange {
  actor: Actor;
  orderId: string;
  /** The order's owner, when a client is asking. */
  userId?: string;
}

/** Runs `close` on an open order once Stripe can no longer take money for it. */
function closeOrder(
  { orderId, userId }: OrderChange,
  close: (tx: Tx, order: Order) => Promise<void>,
): Promise<void> {
  const where = { id: orderId, userId };
  return withOrderLock(orderId, async () => {
    found(await db.order.findUnique({ where }), "order");
    await closeLiveAttempts(orderId);
    await transact(async (tx) => {
      const order = found(await tx.order.findUnique({ where }), "order");
      assertOpen(order);
      await close(tx, order);
    });
  });
}

/** For callers that cannot wait for Stripe. The sweep then expires any open checkout. */
export async function markCancelled(tx: Tx, actor: Actor, order: Order): Promise<void> {
  await tx.order.update({
    where: { id: order.id, status: "open" },
    data: { status: "cancelled", cancelledAt: now() },
  });
  const invoice = await tx.billingDocument.findFirst({ where: { orderId: order.id } });
  if (invoice) await mailInvoiceCancelled(tx, order, invoice);
  await recordAudit(tx, {
    actor,
    action: "order.cancelled",
    summary: `Cancelled an order of ${formatMoney(order.priceCents)}`,
    userId: order.userId,
    subjectId: order.id,
    before: { status: "open" },
    after: { status: "cancelled" },
  });
}

export function cancelOrder(change: OrderChange): Promise<void> {
  return closeOrder(change, (tx, order) => markCancelled(tx, change.actor, order));
}

/** Records money that came outside Stripe, such as a bank transfer against an invoice. */
export function markOrderPaid(change: OrderChange & { reference?: string | null }): Promise<void> {
  const payment = { method: "invoice", reference: change.reference } as const;
  return closeOrder(change, (tx, order) =>
    settleOrder(tx, { actor: change.actor, order, payment }),
  );
}
