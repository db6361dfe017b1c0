import type { Tx } from "~/platform/db/client.server";
import { bookingTime } from "../settings/books.server";
import type { FormerClient } from "./former-clients";

/** Hands a merged client's orders to the survivor, and notes on each whose it has been. */
export async function moveOrders(tx: Tx, clientId: string, intoId: string): Promise<void> {
  const former: FormerClient = { clientId, until: bookingTime().toISOString() };
  await tx.$executeRaw`
    UPDATE "Order" SET clientId = ${intoId},
      formerClients = json_insert(coalesce(formerClients, '[]'), '$[#]', json(${JSON.stringify(former)}))
    WHERE clientId = ${clientId}`;
}
