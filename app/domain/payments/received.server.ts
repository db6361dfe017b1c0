import { db } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { CLIENT_COLUMNS, labelClient } from "../accounts/client-label";

export interface ReceivedPayment {
  orderId: string;
  amountCents: number;
  clientName: string;
}

/** What an admin who is back from a client's checkout is told: that checkout's own payment. */
export async function paymentThrough(
  actor: Principal,
  checkoutSessionId: string | null,
): Promise<ReceivedPayment | null> {
  authorize(actor, "orders.read");
  if (!checkoutSessionId) return null;
  const payment = await db.payment.findUnique({
    where: { checkoutSessionId, settlesOrder: true },
    include: { order: { include: { client: CLIENT_COLUMNS } } },
  });
  if (!payment?.order) return null;
  const { amountCents, order } = payment;
  return { orderId: order.id, amountCents, clientName: labelClient(order.client).name };
}
