import type { Actor } from "../access/principal";
import { transactOnce } from "../submissions/once.server";
import { clientPurse, type PurseChoice } from "./client-purse.server";
import { createLot } from "./entries.server";
import { expiryInstant } from "./expiry.server";

interface Grant extends PurseChoice {
  actor: Actor;
  minutes: number;
  /** Shown to the client on the statement. */
  reason: string | null;
  expiresOn: string | null;
}

/** Gives a client minutes free of charge, as a lot of their own. Returns the lot's id. */
export function grantHours(grant: Grant): Promise<string> {
  const { actor, minutes } = grant;
  return transactOnce(actor, async (tx) => {
    const lot = await createLot(tx, {
      ...(await clientPurse(tx, grant)),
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
