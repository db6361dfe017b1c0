import { fromNow, MINUTE_MS } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { CLIENT_COLUMNS, labelClient } from "../ledger/client-label";

const RECENT_MS = 10 * MINUTE_MS;

export interface LatestPayment {
  orderId: string;
  amountCents: number;
  clientName: string;
}

/** What an admin who is back from checkout is told: the books speak, never the query string. */
export async function latestCheckoutPayment(): Promise<LatestPayment | null> {
  const payment = await db.payment.findFirst({
    where: { method: "stripe", settlesOrder: true, receivedAt: { gte: fromNow(-RECENT_MS) } },
    orderBy: { receivedAt: "desc" },
    select: { amountCents: true, order: { select: { id: true, user: CLIENT_COLUMNS } } },
  });
  if (!payment?.order) return null;
  const { amountCents, order } = payment;
  return { orderId: order.id, amountCents, clientName: labelClient(order.user).name };
}
