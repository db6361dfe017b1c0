import { db, type Tx } from "~/platform/db/client.server";
import { isAgency, type Principal } from "../access/principal";
import { DomainError, found } from "../basics/errors";
import { formatMoney } from "../basics/format";
import { type Books, keptCents } from "../orders/books";
import { BOOKS, orderScope } from "../orders/books.server";
import { clientsObstacle } from "../orders/cancel.server";
import { isInvoiced } from "../orders/labels";
import { withdrawOrder } from "../receivables/credit.server";
import type { Agreement } from "../receivables/lots.server";
import { assertPeriodOpen, businessDate } from "../settings/books.server";
import { transactOnce, wasSubmitted } from "../submissions/once.server";
import { assertOpen, closeLiveAttempts, withOrderLock } from "./attempts.server";

export interface OrderChange {
  actor: Principal;
  orderId: string;
}

interface Steps<Result> {
  /** Throws if the change is refused. It runs before Stripe is asked, and again with the change. */
  check: (reader: Tx, order: Books) => void | Promise<void>;
  change: (tx: Tx, order: Books) => Promise<Result>;
}

/** Changes what an order asks for, once Stripe can no longer take the earlier amount. */
export function changeOrder<Result extends string | number | undefined>(
  { actor, orderId }: OrderChange,
  { check, change }: Steps<Result>,
): Promise<Result> {
  const readChecked = async (reader: Tx): Promise<Books> => {
    const where = { id: orderId, ...orderScope(actor, "orders.pay") };
    const order = found(await reader.order.findUnique({ where, include: BOOKS }), "order");
    await check(reader, order);
    return order;
  };
  return withOrderLock(orderId, async () => {
    if (!(await wasSubmitted(actor))) {
      await readChecked(db);
      await closeLiveAttempts(orderId);
    }
    return transactOnce(actor, async (tx) => change(tx, await readChecked(tx)));
  });
}

/** For a form whose figures another tab, or the client's own payment, has overtaken. */
export function assertStillOwes(
  { outstandingCents }: Pick<Books, "outstandingCents">,
  seenCents: number | null | undefined,
): void {
  if ((seenCents ?? outstandingCents) === outstandingCents) return;
  throw new DomainError(
    `A payment, refund or credit was recorded meanwhile, so nothing was changed. ${formatMoney(Math.abs(outstandingCents))} is now ${outstandingCents < 0 ? "due back" : "outstanding"}.`,
  );
}

/** A client may drop an unpaid purchase, but not the bill for work already done. */
export async function cancelOrder(request: OrderChange & { mayCancel?: Agreement }): Promise<void> {
  const { actor, mayCancel } = request;
  await changeOrder(request, {
    async check(reader, order) {
      assertOpen(order);
      const obstacle = isAgency(actor) ? null : await clientsObstacle(reader, order);
      if (obstacle) throw new DomainError(obstacle);
      if (keptCents(order) > 0) {
        throw new DomainError(
          "Part of this invoice has been paid. Write off the rest, or issue a credit note.",
        );
      }
      if (isInvoiced(order)) await assertPeriodOpen(reader, businessDate());
    },
    change: async (tx, order): Promise<undefined> => {
      await withdrawOrder(tx, actor, order, mayCancel);
    },
  });
}
