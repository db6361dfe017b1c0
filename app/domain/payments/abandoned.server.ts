import { DAY_MS, fromNow, now } from "~/platform/clock";
import {
  db,
  type Order,
  type PaymentAttempt,
  type Prisma,
  transact,
} from "~/platform/db/client.server";
import { isStripeConfigured } from "~/platform/stripe.server";
import { forEachDespiteFailures } from "~/platform/worker.server";
import { SYSTEM } from "../access/principal";
import { markCancelled } from "../orders/cancel.server";
import { UNFINISHED_CHECKOUT } from "../orders/open-orders.server";
import { withBuyerLock, withOrderLock } from "./attempts.server";
import { CHECKOUT_LIFETIME_MS } from "./checkout.server";

/** The mail about a failed bank payment links to the order, to pay it again. */
const RETRY_AFTER_BANK_MS = 7 * DAY_MS;
const BATCH_SIZE = 1000;

const LAST_ATTEMPT = { attempts: { orderBy: { id: "desc" }, take: 1 } } as const;

function hasEnded({
  createdAt,
  attempts: [last],
}: Order & { attempts: PaymentAttempt[] }): boolean {
  if (!last) return createdAt < fromNow(-CHECKOUT_LIFETIME_MS);
  if (last.status === "expired") return true;
  // Only Stripe can say that an open page was not paid, unless there are no keys to ask with.
  if (last.status === "open" && isStripeConfigured()) return false;
  if (last.status === "failed" && last.checkedAt) {
    return last.checkedAt < fromNow(-RETRY_AFTER_BANK_MS);
  }
  return last.expiresAt < now();
}

/** Under both locks, since a retry expires the old page just before it opens the new one. */
function closeIfAbandoned({ id, clientId }: Order): Promise<void> {
  const close = (): Promise<void> =>
    transact(async (tx) => {
      const where = { id, ...UNFINISHED_CHECKOUT };
      const order = await tx.order.findFirst({ where, include: LAST_ATTEMPT });
      if (order && hasEnded(order)) await markCancelled(tx, SYSTEM, order);
    });
  return withBuyerLock(clientId, () => withOrderLock(id, close));
}

/** Closes the card orders whose checkout has ended unpaid. They had no invoice, so no mail goes. */
export async function closeAbandonedOrders(filter: Prisma.OrderWhereInput = {}): Promise<void> {
  const orders = await db.order.findMany({
    where: { ...filter, ...UNFINISHED_CHECKOUT },
    include: LAST_ATTEMPT,
    orderBy: { createdAt: "asc" },
    take: BATCH_SIZE,
  });
  await forEachDespiteFailures(orders.filter(hasEnded), closeIfAbandoned);
}
