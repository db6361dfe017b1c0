import { DateTime } from "luxon";
import { DAY_MS, fromNow, now } from "~/platform/clock";
import { db, type Lot, transact, type Tx } from "~/platform/db/client.server";
import { forEachDespiteFailures } from "~/platform/worker.server";
import { type Principal, SYSTEM } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { dateAt, isDate } from "../basics/days";
import { DomainError, found } from "../basics/errors";
import { formatHours, formatInstant } from "../basics/format";
import { ANY_SERVICE } from "../catalog/services";
import { serviceName } from "../catalog/store.server";
import { mailManagers } from "../mail/outbox.server";
import { settings } from "../settings/store.server";
import type { LotChange } from "./adjust-lot.server";
import { forfeitFreeMinutes, postEntry } from "./entries.server";
import { availableMinutes, EXPIRY_WARNING_DAYS, freeMinutes } from "./lot";
import { watchingBalance } from "./low-balance.server";
import { writtenOffFrom } from "./split.server";

/** Hours last to the end of their expiry date, in the business zone. */
export function lastInstantOf(date: string): Date {
  return DateTime.fromISO(date, { zone: settings().site.timeZone }).endOf("day").toJSDate();
}

/** For hours that open now: the end of the same day of a later month, or of its last. */
export function expiryAfter(months: number): Date {
  const today = DateTime.fromJSDate(now(), { zone: settings().site.timeZone });
  return today.plus({ months }).endOf("day").toJSDate();
}

/** For a date that was typed. None means never. */
export function expiryInstant(expiresOn: string | null): Date | null {
  if (expiresOn === null) return null;
  const field = "expiresOn";
  if (!isDate(expiresOn)) throw new DomainError("Enter a date such as 2027-03-31.", { field });
  const instant = lastInstantOf(expiresOn);
  if (instant <= now()) throw new DomainError("The expiry date is in the past.", { field });
  return instant;
}

export function expiryDate(expiresAt: Date | null): string | null {
  return expiresAt && dateAt(expiresAt, settings().site.timeZone);
}

export async function restoreExpiredMinutes(tx: Tx, actor: Principal, lot: Lot): Promise<void> {
  await tx.cappedMinutes.deleteMany({ where: { lotId: lot.id } });
  const change = { total: await writtenOffFrom(tx, lot) };
  if (change.total === 0) return;
  await postEntry(tx, { actor, lot, kind: "expire", change, reason: "Expired hours restored" });
}

/** Sets, moves or clears a lot's expiry date. Minutes that had expired come back. */
export async function setLotExpiry(
  change: LotChange & { expiresOn: string | null },
): Promise<void> {
  const { actor, lotId, expiresOn } = change;
  authorize(actor, "hours.adjust");
  return transact(async (tx) => {
    const expiresAt = expiryInstant(expiresOn);
    const lot = found(
      await tx.lot.findUnique({ where: { id: lotId, voidedAt: null } }),
      "hours package",
    );
    if (expiresAt?.getTime() === lot.expiresAt?.getTime()) return;

    await tx.lot.update({ where: { id: lotId }, data: { expiresAt, expiryWarnedAt: null } });
    await restoreExpiredMinutes(tx, actor, lot);
    await recordAudit(tx, {
      actor,
      action: "lot.expiry_set",
      summary: `Set ${lot.label} to ${expiresOn ? `expire on ${expiresOn}` : "never expire"}`,
      clientId: lot.clientId,
      subjectId: lotId,
      before: { expiresAt: lot.expiresAt },
      after: { expiresAt },
    });
  });
}

/** Runs `work` on each lot that has free minutes and expires by `deadline`, a transaction each. */
async function forEachExpiring(
  deadline: Date,
  work: (tx: Tx, lot: Lot) => Promise<void>,
): Promise<void> {
  const lots = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM Lot
    WHERE expiresAt <= ${deadline} AND totalMinutes > usedMinutes + reservedMinutes`;
  await forEachDespiteFailures(lots, ({ id }) =>
    transact(async (tx) => work(tx, await tx.lot.findUniqueOrThrow({ where: { id } }))),
  );
}

/** Writes off the free minutes of lots past their date. Reserved minutes stay with their session. */
export function expireDueLots(): Promise<void> {
  return forEachExpiring(now(), (tx, lot) =>
    watchingBalance(tx, lot, () => forfeitFreeMinutes(tx, SYSTEM, lot), lot.expiresAt),
  );
}

async function warnOfExpiry(tx: Tx, lot: Lot): Promise<void> {
  const { id, clientId, expiresAt } = lot;
  if (!expiresAt || lot.expiryWarnedAt || availableMinutes(lot, now()) === 0) return;
  // East of the agency the instant falls on the next day, which is not the day that was agreed.
  const { timeZone } = settings().site;
  const time = formatHours(freeMinutes(lot));
  const hours =
    lot.service === ANY_SERVICE ? "hours for any service" : `${serviceName(lot.service)} hours`;
  await tx.lot.update({ where: { id }, data: { expiryWarnedAt: now() } });
  await mailManagers(tx, clientId, {
    subject: `Your ${hours} expire on ${formatInstant(expiresAt, timeZone, "date")}`,
    heading: `${time} of your time expires soon`,
    paragraphs: ["Book before then to keep it. The session itself can take place afterwards."],
    facts: [
      ["Service", serviceName(lot.service)],
      ["Hours", lot.label],
      ["Not yet booked", time],
      ["Expires", formatInstant(expiresAt, timeZone)],
    ],
    button: { label: "Book a session", path: `/consultant/book?service=${lot.service}` },
  });
}

export function warnOfExpiringLots(): Promise<void> {
  return forEachExpiring(fromNow(EXPIRY_WARNING_DAYS * DAY_MS), warnOfExpiry);
}
