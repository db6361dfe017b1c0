import { now } from "~/platform/clock";
import type { ConsultingSession, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import type { Purse } from "../ledger/balance.server";
import { reserveMinutes } from "./reservations.server";

interface NewPrepaidSession extends Purse {
  actor: Principal;
  personId: string | null;
  minutes: number;
  /** For a minute session, the purchase whose own lot it reserves. */
  purchase?: { orderId: string; lotId: string; packageName: string };
}

/** Creates a pending session and reserves its minutes from the client's balance. */
export async function createPrepaidSession(
  tx: Tx,
  { actor, clientId, personId, service, isTest, minutes, purchase }: NewPrepaidSession,
): Promise<ConsultingSession> {
  const session = await tx.consultingSession.create({
    data: {
      clientId,
      personId,
      service,
      isTest,
      minutes,
      status: "pending",
      priceCents: 0,
      orderId: purchase?.orderId,
      packageName: purchase?.packageName,
      createdAt: now(),
    },
  });
  const priceCents = await reserveMinutes(tx, {
    actor,
    session,
    minutes,
    lotId: purchase?.lotId,
    reason: "Reserved for a session",
  });
  return tx.consultingSession.update({ where: { id: session.id }, data: { priceCents } });
}
