import type { Tx } from "~/platform/db/client.server";
import { formatHours } from "../basics/format";
import { ANY_SERVICE, idsOf } from "../catalog/services";
import { serviceName, shopServices } from "../catalog/store.server";
import { recordEvent } from "../events/record.server";
import { mailManagers } from "../mail/outbox.server";
import { DEFAULT_SETTINGS } from "../settings/defaults";
import { settings } from "../settings/store.server";
import type { Purse } from "./balance.server";

/**
 * Reserved minutes count, so booking and cancelling cannot cross the line back and forth. Hours for
 * any service count toward every service, and are low only when all the client's hours are.
 */
async function unusedMinutes(tx: Tx, { clientId, service, isTest }: Purse): Promise<number> {
  const serving = service === ANY_SERVICE ? undefined : { in: [service, ANY_SERVICE] };
  const { _sum } = await tx.lot.aggregate({
    where: { clientId, service: serving, isTest, voidedAt: null },
    _sum: { totalMinutes: true, usedMinutes: true },
  });
  return (_sum.totalMinutes ?? 0) - (_sum.usedMinutes ?? 0);
}

/** A retainer that goes on tops the balance up by itself, and has warnings of its own. */
async function isRetained(tx: Tx, { clientId, service }: Purse): Promise<boolean> {
  const serves = service === ANY_SERVICE ? undefined : [{ service }, { service: null }];
  const goesOn = { isPending: false, pausedFromOn: null, endsOn: null };
  return (await tx.retainer.count({ where: { clientId, ...goesOn, OR: serves } })) > 0;
}

/** Where the shop sells hours that add to this balance. Null if it has none. */
function topUpPath(service: string): string | null {
  const sold = idsOf(shopServices());
  if (service === ANY_SERVICE) return sold.length > 0 ? "/consult" : null;
  const serving = [service, ANY_SERVICE].find((id) => sold.includes(id));
  return serving ? `/consult?service=${serving}&type=hours` : null;
}

function mailLowBalance(tx: Tx, { clientId, service }: Purse, minutes: number): Promise<void> {
  const isAny = service === ANY_SERVICE;
  const path = topUpPath(service);
  return mailManagers(tx, clientId, {
    subject: `Your ${isAny ? "" : `${serviceName(service)} `}balance is running low`,
    heading: minutes === 0 ? "You have no time left" : `You have ${formatHours(minutes)} left`,
    paragraphs: [
      path
        ? "Top up now, and your next session can be booked whenever you need it."
        : `If you would like more time, write to ${settings().site.email}.`,
    ],
    facts: [
      ["Service", isAny ? "All services" : serviceName(service)],
      ["Time left", formatHours(minutes)],
    ],
    button: path
      ? { label: "Buy more time", path }
      : { label: "View your hours", path: "/consultant/hours" },
  });
}

/**
 * Runs `spend`. If that is what takes the balance below the low mark, it records an event and mails
 * the client. `expiredAt` is for minutes that are lost to their date, and not used.
 */
export async function watchingBalance<Result>(
  tx: Tx,
  purse: Purse,
  spend: () => Promise<Result>,
  expiredAt?: Date | null,
): Promise<Result> {
  const before = await unusedMinutes(tx, purse);
  const result = await spend();
  const minutesLeft = await unusedMinutes(tx, purse);
  const { lowBalanceMinutes } = settings().sessions;
  // Zero turns off the mail alone.
  const markMinutes = lowBalanceMinutes || DEFAULT_SETTINGS.sessions.lowBalanceMinutes;
  const hasCrossed = before >= markMinutes && minutesLeft < markMinutes;
  if (!hasCrossed || purse.isTest) return result;

  const hasRetainer = await isRetained(tx, purse);
  // One month's hours expire just as the next month's open.
  if (hasRetainer && expiredAt) return result;
  await recordEvent(tx, {
    type: "balance.ran_low",
    clientId: purse.clientId,
    details: { service: purse.service, minutesLeft, markMinutes, expiredAt: expiredAt?.toJSON() },
  });
  if (lowBalanceMinutes > 0 && !hasRetainer) await mailLowBalance(tx, purse, minutesLeft);
  return result;
}
