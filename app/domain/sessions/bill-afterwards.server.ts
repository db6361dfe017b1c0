import type { ConsultingSession, Order, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { formatCount } from "../basics/format";
import { STRIPE_MINIMUM_CENTS } from "../catalog/products";
import { createOrder, paymentMethods } from "../orders/create.server";

interface FinishedWork {
  actor: Principal;
  session: Pick<ConsultingSession, "id" | "clientId" | "service" | "isTest">;
  /** The minutes used, and their pro-rated price. */
  minutes: number;
  priceCents: number;
}

/** Raises the order for a pay-afterwards session and mails its link. Too small a sum is waived. */
export async function billAfterwards(
  tx: Tx,
  { actor, session, minutes, priceCents }: FinishedWork,
): Promise<Order | null> {
  if (priceCents < STRIPE_MINIMUM_CENTS) return null;
  const order = await createOrder(tx, actor, {
    clientId: session.clientId,
    personId: null,
    service: session.service,
    product: null,
    kind: "afterwards",
    productName: `Consulting Session (${formatCount(minutes, "minute")})`,
    minutes,
    priceCents,
    method: paymentMethods()[0],
    isTest: session.isTest,
  });
  await tx.consultingSession.update({ where: { id: session.id }, data: { orderId: order.id } });
  return order;
}
