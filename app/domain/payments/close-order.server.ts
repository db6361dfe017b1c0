import { db, type Order, transact, type Tx } from "~/platform/db/client.server";
import type { Actor } from "../access/principal";
import { DomainError, found } from "../basics/errors";
import { markCancelled } from "../orders/cancel.server";
import { assertOpen, closeLiveAttempts, withOrderLock } from "./attempts.server";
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

/** A client may drop an unpaid purchase, but not the bill for work already done. */
export async function withdrawOrder(change: {
  actor: Actor;
  userId: string;
  orderId: string;
}): Promise<void> {
  const where = { id: change.orderId, userId: change.userId };
  const order = found(await db.order.findUnique({ where }), "order");
  if (order.kind === "afterwards") {
    throw new DomainError("This is the bill for a finished session, so it cannot be cancelled.");
  }
  await cancelOrder(change);
}
