import type { Tx } from "~/platform/db/client.server";
import { type ClientReference, resolveClient } from "../accounts/client-reference.server";
import { isGlobalTestMode } from "../settings/store.server";
import type { Purse } from "./balance.server";

/** How an admin's form names a client's balance. */
export interface PurseChoice extends ClientReference {
  service: string;
}

/** An admin's own test mode is ignored: the client would not see what was made under it. */
export async function clientPurse(
  tx: Tx,
  choice: PurseChoice,
): Promise<{ purse: Purse; personId: string | null }> {
  const { clientId, person } = await resolveClient(tx, choice);
  const purse = { clientId, service: choice.service, isTest: isGlobalTestMode() };
  return { purse, personId: person?.id ?? null };
}
