import { now } from "~/platform/clock";
import type { ConsultingSession, Lot, Tx } from "~/platform/db/client.server";
import { freeMinutes, hasExpired } from "../ledger/lot";
import { minutesClaimedByRefunds } from "../orders/refund-claims.server";
import type { CancelOutcome, Fate } from "./cancel-outcome";
import { reservationsOf } from "./reservations.server";

function fateIn(lot: Lot, lotsBeingVoided: string[]): Fate {
  if (lot.voidedAt || lotsBeingVoided.includes(lot.id)) return "removed";
  if (hasExpired(lot, now())) return "expired";
  return lot.frozenAt ? "held" : "returned";
}

/** What would become of a session's minutes if it were cancelled now. */
export async function cancelOutcome(
  reader: Tx,
  session: ConsultingSession,
  lotsBeingVoided: string[] = [],
): Promise<CancelOutcome> {
  if (session.billing === "afterwards") return null;
  const outcome: NonNullable<CancelOutcome> = {};
  function add(fate: Fate, minutes: number): void {
    if (minutes > 0) outcome[fate] = (outcome[fate] ?? 0) + minutes;
  }
  for (const { lot, minutes } of await reservationsOf(reader, session.id)) {
    // A refund takes the lot's free minutes before the session's.
    const claimed = (await minutesClaimedByRefunds(reader, { lot, session })) - freeMinutes(lot);
    const refunded = Math.min(minutes, Math.max(0, claimed));
    add("refunded", refunded);
    add(fateIn(lot, lotsBeingVoided), minutes - refunded);
  }
  return outcome;
}
