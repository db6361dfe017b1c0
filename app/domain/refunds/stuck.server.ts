import { fromNow, HOUR_MS } from "~/platform/clock";
import { db, type Refund, transact } from "~/platform/db/client.server";
import { raiseFlag } from "../audit/flags.server";
import { formatMoney } from "../basics/format";
import { adminOrderPath } from "../orders/paths";

const STUCK_AFTER_MS = HOUR_MS;

export function stuckRefundFlag(refund: Pick<Refund, "id">): string {
  return `refund-stuck:${refund.id}`;
}

function describeDelay({ kind, amountCents, status }: Refund): string {
  const refund = `${kind} of ${formatMoney(amountCents)}`;
  return status === "requested"
    ? `Stripe has not confirmed a ${refund} for over an hour, so the client has not had the money. It is still being sent again: look at the payment in Stripe.`
    : `A ${refund} has been pending in Stripe for over an hour. A bank refund takes days, but a card refund waits if your Stripe balance is too low.`;
}

/** Tells the admin of refunds that have not gone through. The flag goes when one moves on. */
export async function flagStuckRefunds(): Promise<void> {
  const stuck = await db.refund.findMany({
    where: {
      status: { in: ["requested", "pending"] },
      createdAt: { lte: fromNow(-STUCK_AFTER_MS) },
      payment: { OR: [{ livemode: true }, { isTest: false }] },
    },
    include: { payment: true },
  });
  for (const refund of stuck) {
    const key = stuckRefundFlag(refund);
    if (await db.flag.findUnique({ where: { key } })) continue;
    await transact(async (tx) => {
      const { id, status, payment } = refund;
      if (!(await tx.refund.findUnique({ where: { id, status } }))) return;
      const path = adminOrderPath(payment.orderId);
      await raiseFlag(tx, { key, topic: "payment", message: describeDelay(refund), path });
    });
  }
}
