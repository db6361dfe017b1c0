import { db, type Order, transact, type Tx } from "~/platform/db/client.server";
import { isAgency, type Principal } from "../access/principal";
import { authorize, scopeOf } from "../access/scope";
import { DomainError, found } from "../basics/errors";
import { markCancelled } from "../orders/cancel.server";
import { assertOpen, closeLiveAttempts, withOrderLock } from "./attempts.server";
import { settleOrder } from "./settle-order.server";

interface OrderChange {
  actor: Principal;
  orderId: string;
}

/** Runs `close` on an open order once Stripe can no longer take money for it. */
async function closeOrder(
  { actor, orderId }: OrderChange,
  close: (tx: Tx, order: Order) => Promise<void>,
): Promise<void> {
  const where = { id: orderId, ...scopeOf(actor, "orders.pay") };
  return withOrderLock(orderId, async () => {
    const { origin } = found(await db.order.findUnique({ where }), "order");
    if (origin !== "shop" && !isAgency(actor)) {
      throw new DomainError("This is the bill for a finished session, so it cannot be cancelled.");
    }
    await closeLiveAttempts(orderId);
    await transact(async (tx) => {
      const order = found(await tx.order.findUnique({ where }), "order");
      assertOpen(order);
      await close(tx, order);
    });
  });
}

/** A client may drop an unpaid purchase, but not the bill for work already done. */
export function cancelOrder(change: OrderChange): Promise<void> {
  return closeOrder(change, (tx, order) => markCancelled(tx, change.actor, order));
}

/** Records money that came outside Stripe, such as a bank transfer against an invoice. */
export async function markOrderPaid(
  change: OrderChange & { reference?: string | null },
): Promise<void> {
  authorize(change.actor, "payments.manage");
  const payment = { method: "invoice", reference: change.reference } as const;
  return closeOrder(change, (tx, order) =>
    settleOrder(tx, { actor: change.actor, order, payment }),
  );
}
