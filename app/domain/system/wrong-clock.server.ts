/**
 * A run with the clock ahead stores times that are still in the future once it has been put right.
 * Left alone, they would hold up work, or keep access open, until that date.
 *
 * A clock that is behind now makes right times look just the same. So what cannot be undone waits
 * until the clock has run evenly for an hour, and allows for an error of a time zone.
 */
import { DAY_MS, fromNow, HOUR_MS, MINUTE_MS, now } from "~/platform/clock";
import { transact, type Tx } from "~/platform/db/client.server";
import { type Env, env } from "~/platform/env.server";
import { SYSTEM } from "../access/principal";
import { restoreExpiredMinutes } from "../ledger/expiry.server";
import { INVITATION_LIFETIME_MS } from "../mail/invitation-link.server";
import { ALL_LINKS, LINKS } from "../mail/links.server";
import { readSettings, storeSettings } from "../settings/store.server";

export const REPAIR_EVERY_MS = 10 * MINUTE_MS;
const STEADY_FOR_MS = HOUR_MS;
/** Longer than a mail's longest delay. */
const LONGEST_DELAY_MS = 2 * HOUR_MS;
const TOLERANCE_MS = 2 * DAY_MS;

const runs = new WeakMap<Env, { lastAt: number; steadySince: number }>();

/** Notes this run. True once every run for an hour has come about when it should. */
function hasRunEvenly(): boolean {
  const at = now().getTime();
  const last = runs.get(env());
  const isOnTime = last && at >= last.lastAt && at <= last.lastAt + 2 * REPAIR_EVERY_MS;
  const steadySince = isOnTime ? last.steadySince : at;
  runs.set(env(), { lastAt: at, steadySince });
  return at - steadySince >= STEADY_FOR_MS;
}

/** Matches a time that is further ahead than `lifetimeMs` can explain. */
function beyond(lifetimeMs = 0): { gt: Date } {
  return { gt: fromNow(lifetimeMs + TOLERANCE_MS) };
}

async function makeWorkDue(tx: Tx): Promise<void> {
  const postponed = { gt: fromNow(LONGEST_DELAY_MS) };
  await tx.mail.updateMany({
    where: { status: "queued", nextAttemptAt: postponed },
    data: { nextAttemptAt: now() },
  });
  await tx.webhookDelivery.updateMany({
    where: { status: "queued", nextAttemptAt: postponed },
    data: { nextAttemptAt: now() },
  });
  await tx.busyCalendar.updateMany({
    where: { attemptedAt: postponed },
    data: { attemptedAt: fromNow(-DAY_MS) },
  });
}

async function forgetReminders(tx: Tx): Promise<void> {
  await tx.order.updateMany({
    where: { status: "open", remindedAt: beyond() },
    data: { remindedAt: null, remindedDays: 0 },
  });
  await tx.lot.updateMany({
    where: { expiryWarnedAt: beyond() },
    data: { expiryWarnedAt: null },
  });
  for (const reminder of ["dayReminderAt", "hourReminderAt"] as const) {
    await tx.consultingSession.updateMany({
      where: { status: "scheduled", [reminder]: beyond() },
      data: { [reminder]: null },
    });
    await tx.introCall.updateMany({ where: { [reminder]: beyond() }, data: { [reminder]: null } });
  }
}

async function endAccess(tx: Tx): Promise<void> {
  await tx.signIn.deleteMany({ where: { lastSeenAt: beyond() } });
  for (const purpose of ALL_LINKS) {
    const expiresAt = beyond(LINKS[purpose].lifetimeMs);
    await tx.linkToken.deleteMany({ where: { purpose, expiresAt } });
  }
  await tx.invitation.updateMany({
    where: { expiresAt: beyond(INVITATION_LIFETIME_MS) },
    data: { tokenHash: null, expiresAt: now() },
  });
}

/** The job that tidies up after test modes does the rest. */
async function endGlobalTestMode(tx: Tx): Promise<void> {
  const { endsAt } = await readSettings(tx, "testMode");
  if (!endsAt || new Date(endsAt) <= beyond(DAY_MS).gt) return;
  await storeSettings(tx, "testMode", { endsAt: now().toISOString() });
}

/** A lot that was bought after today shows instead that the clock is behind now, and is left. */
async function giveBackHours(tx: Tx): Promise<void> {
  const lots = await tx.lot.findMany({
    where: {
      createdAt: { lte: now() },
      expiresAt: { gt: now() },
      voidedAt: null,
      entries: { some: { kind: "expire", createdAt: beyond() } },
    },
  });
  for (const lot of lots) await restoreExpiredMinutes(tx, SYSTEM, lot);
}

export function repairAfterWrongClock(): Promise<void> {
  return transact(async (tx) => {
    await makeWorkDue(tx);
    if (!hasRunEvenly()) return;
    await forgetReminders(tx);
    await endAccess(tx);
    await endGlobalTestMode(tx);
    await giveBackHours(tx);
  });
}
