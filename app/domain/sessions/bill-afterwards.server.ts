import type { ConsultingSession, Order, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { formatCount } from "../basics/format";
import { prorate } from "../basics/numbers";
import { stripeMinimum } from "../basics/stripe-amounts";
import { createOrder, paymentMethods } from "../orders/create.server";
import { withTax } from "../tax/compute";
import { clientTax } from "../tax/rates.server";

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
  if (priceCents < stripeMinimum()) return null;
  const order = await createOrder(tx, actor, {
    clientId: session.clientId,
    personId: null,
    service: session.service,
    product: null,
    kind: "afterwards",
    productName: `Consulting Session (${formatCount(minutes, "minute")})`,
    minutes,
    price: withTax(priceCents, await clientTax(tx, session.clientId)),
    method: paymentMethods()[0],
    isTest: session.isTest,
  });
  await tx.consultingSession.update({ where: { id: session.id }, data: { orderId: order.id } });
  return order;
}

/** From here on it is work like any other, at the price that was agreed for it. */
export async function leaveUnbilled(
  tx: Tx,
  session: ConsultingSession,
  minutes: number,
): Promise<void> {
  const rateCents = agreedRateOf(session) ?? 0;
  await tx.consultingSession.update({
    where: { id: session.id },
    data: {
      billing: "prepaid",
      agreedRateCents: rateCents,
      uncovered: { create: { fate: "unbilled", minutes, rateCents } },
    },
  });
}

/** For a session that is or was paid for afterwards. */
export function agreedRateOf({
  billing,
  agreedRateCents,
  priceCents,
  minutes,
}: ConsultingSession): number | null {
  return billing === "afterwards" ? prorate(priceCents, 60, minutes) : agreedRateCents;
}
