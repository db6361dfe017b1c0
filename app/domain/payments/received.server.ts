import { db } from "~/platform/db/client.server";
import { fullName } from "../basics/format";

export interface ReceivedPayment {
  orderId: string;
  amountCents: number;
  clientName: string;
}

/** What an admin who is back from a client's checkout is told: that checkout's own payment. */
export async function paymentThrough(
  checkoutSessionId: string | null,
): Promise<ReceivedPayment | null> {
  if (!checkoutSessionId) return null;
  const payment = await db.payment.findUnique({
    where: { checkoutSessionId, settlesOrder: true },
    include: { order: { include: { user: true } } },
  });
  if (!payment?.order) return null;
  const { amountCents, order } = payment;
  return { orderId: order.id, amountCents, clientName: fullName(order.user) };
}
