/** What staff see of the daily check with Stripe. */
import { announceChange } from "~/platform/changes.server";
import { db, transact } from "~/platform/db/client.server";
import { isStripeConfigured } from "~/platform/stripe.server";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { DomainError } from "../../basics/errors";
import { formatInstant } from "../../basics/format";
import { noteFact, readFact } from "../../settings/facts.server";
import type { Reconciliation } from "../../settings/reconciliation-fact";
import { OPEN_DIFFERENCES } from "./flags.server";
import { awaitsRecovery, pausedUntil, readState } from "./state.server";

export interface ReconciliationStatus {
  last: Reconciliation["last"];
  /** Those that still wait for staff. */
  differences: number;
  /** What it is doing or waiting for, if a check has begun or been asked for. */
  progress: string | null;
  problem: { detail: string; remedy: string; stopsIt: boolean } | null;
}

function problemOf({ failure, mayReadFees }: Reconciliation): ReconciliationStatus["problem"] {
  if (failure?.refusal) {
    return {
      detail: `Stripe refused the last try. It said: ${failure.refusal}`,
      remedy: "In Stripe, let the key read charges, refunds and disputes. Then check again.",
      stopsIt: true,
    };
  }
  if (failure) {
    return {
      detail: "The last try failed, and the server's log says why.",
      remedy: "It goes on from there within the hour.",
      stopsIt: false,
    };
  }
  if (mayReadFees) return null;
  return {
    detail: "The key may not read fees, so the reports lack them.",
    remedy: "In Stripe, let the key read the balance and its transactions. Then check again.",
    stopsIt: false,
  };
}

/** Why no reading can be done now, or null if it can. */
async function obstacleTo(state: Reconciliation | null, timeZone: string): Promise<string | null> {
  if (await awaitsRecovery())
    return "It waits until the payments since the restore have been read.";
  const until = state && pausedUntil(state);
  if (!until) return null;
  return `It has used a day's share of Stripe's reads, and goes on ${formatInstant(until, timeZone)}.`;
}

/** Null for a site without Stripe. */
export async function reconciliationStatus(
  actor: Principal,
  timeZone: string,
): Promise<ReconciliationStatus | null> {
  authorize(actor, "reports.read");
  if (!isStripeConfigured()) return null;
  const state = await readState();
  const isAskedFor = (await readFact(db, "reconciliationAskedFor")) !== null;
  const isBusy = isAskedFor || Boolean(state?.underWay && !state.failure);
  return {
    last: state?.last ?? null,
    differences: await db.flag.count({ where: OPEN_DIFFERENCES }),
    progress: isBusy ? ((await obstacleTo(state, timeZone)) ?? "A check is under way.") : null,
    problem: state && problemOf(state),
  };
}

/** Leaves a note for the job, which does the work. */
export async function askForReconciliation(actor: Principal, timeZone: string): Promise<void> {
  authorize(actor, "payments.manage");
  if (!isStripeConfigured()) throw new DomainError("Stripe is not set up on this site.");
  const obstacle = await obstacleTo(await readState(), timeZone);
  if (obstacle) throw new DomainError(`The check cannot start now. ${obstacle}`);
  await transact(async (tx) => {
    await noteFact(tx, "reconciliationAskedFor", {});
    announceChange("payment");
  });
}
