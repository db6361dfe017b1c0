import { DAY_MS, fromNow, now } from "~/platform/clock";
import { db, transact, type Tx } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import { type Principal, SYSTEM } from "../access/principal";
import { authorize } from "../access/scope";
import { ACTIVE_OWNERS } from "../accounts/staff.server";
import { recordAudit } from "../audit/record.server";
import { DomainError } from "../basics/errors";
import { isGlobalTestMode, readSettings, settings, storeSettings } from "../settings/store.server";
import { clearLeftovers, clientsWithLeftovers } from "./leftovers.server";

async function storeGlobalEnd(tx: Tx, actor: Principal, endsAt: string | null): Promise<void> {
  const { before, after } = await storeSettings(tx, "testMode", { endsAt });
  if (before.endsAt === after.endsAt) return;
  await recordAudit(tx, {
    actor,
    action: endsAt ? "test_mode.started" : "test_mode.ended",
    summary: endsAt ? "Started global test mode" : "Ended global test mode",
    before,
    after,
  });
}

/** Gives everyone the test price, for 24 hours. Asking again does not prolong it. */
export async function startGlobalTestMode(actor: Principal): Promise<void> {
  authorize(actor, "site.manage");
  return transact(async (tx) => {
    if (!isGlobalTestMode()) await storeGlobalEnd(tx, actor, fromNow(DAY_MS).toISOString());
  });
}

export async function endGlobalTestMode(actor: Principal): Promise<void> {
  authorize(actor, "site.manage");
  return transact(async (tx) => {
    await storeGlobalEnd(tx, actor, null);
    await clearLeftovers(tx, actor);
  });
}

/** Switches test mode for one signed-in browser of an admin. */
export async function setBrowserTestMode(change: {
  actor: Principal;
  signInId: string;
  enabled: boolean;
}): Promise<void> {
  const { actor, signInId, enabled } = change;
  return transact(async (tx) => {
    const signIn = await tx.signIn.findUnique({
      where: { id: signInId, user: ACTIVE_OWNERS },
      include: { user: true },
    });
    if (!signIn || !can(actor, "site.manage")) {
      throw new DomainError("Only admins can use test mode.", { code: "forbidden" });
    }
    if (signIn.testMode === enabled) return;

    await tx.signIn.update({ where: { id: signInId }, data: { testMode: enabled } });
    await recordAudit(tx, {
      actor,
      action: enabled ? "test_mode.started" : "test_mode.ended",
      summary: `${enabled ? "Started" : "Ended"} test mode in one browser`,
      clientId: signIn.user.clientId,
      before: { testMode: signIn.testMode },
      after: { testMode: enabled },
    });
    if (!isGlobalTestMode()) await clearLeftovers(tx, actor);
  });
}

/**
 * Tidies up after a test mode that nobody switched off: the 24 hours ran out, or the admin signed
 * out, timed out or lost their rights. It goes by what is left, so no way of ending is missed.
 */
export async function endLapsedTestModes(): Promise<void> {
  if (isGlobalTestMode()) return;
  if (settings().testMode.endsAt === null && (await clientsWithLeftovers(db)).length === 0) return;

  await transact(async (tx) => {
    // Read under the write lock, in case an admin has just started it again.
    const { endsAt } = await readSettings(tx, "testMode");
    if (endsAt && new Date(endsAt) > now()) return;
    await storeGlobalEnd(tx, SYSTEM, null);
    await clearLeftovers(tx, SYSTEM);
  });
}
