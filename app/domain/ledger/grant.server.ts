import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { transactOnce } from "../submissions/once.server";
import { clientPurse, type PurseChoice } from "./client-purse.server";
import { createLot } from "./entries.server";
import { expiryInstant } from "./expiry.server";

interface Grant extends PurseChoice {
  actor: Principal;
  minutes: number;
  /** Shown to the client on the statement. */
  reason: string | null;
  expiresOn: string | null;
}

/** Gives a client minutes free of charge, as a lot of their own. Returns the lot's id. */
export async function grantHours(grant: Grant): Promise<string> {
  const { actor, minutes } = grant;
  authorize(actor, "hours.adjust");
  return transactOnce(actor, async (tx) => {
    const { purse } = await clientPurse(tx, grant);
    const lot = await createLot(tx, {
      ...purse,
      actor,
      minutes,
      source: "grant",
      label: "Granted Hours",
      priceCents: 0,
      reason: grant.reason ?? "Hours granted",
      expiresAt: expiryInstant(grant.expiresOn),
    });
    return lot.id;
  });
}
