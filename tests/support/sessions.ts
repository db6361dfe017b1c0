import { SYSTEM } from "~/domain/access/principal";
import { type Balance, balancesOf } from "~/domain/ledger/balance.server";
import { bookSession } from "~/domain/scheduling/book.server";
import { fromNow, HOUR_MS, MINUTE_MS, SECOND_MS, setClock } from "~/platform/clock";
import { db, type User } from "~/platform/db/client.server";

/** Moves the domain's clock on. */
export function elapse(minutes: number, seconds = 0): void {
  setClock(fromNow(minutes * MINUTE_MS + seconds * SECOND_MS));
}

/** Books Web Development time from the client's balance, as an admin does. Returns the id. */
export function book(client: User, minutes: number, startsAt = fromNow(HOUR_MS)): Promise<string> {
  const purse = { clientId: client.clientId, service: "web-development", isTest: false };
  return bookSession({ actor: SYSTEM, ...purse, minutes, startsAt });
}

/** For a client with hours in one service. */
export async function balanceOf(client: User): Promise<Balance | undefined> {
  return (await balancesOf(db, client.id))[0];
}
