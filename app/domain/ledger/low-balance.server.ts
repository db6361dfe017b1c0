import type { Tx } from "~/platform/db/client.server";
import { formatHours } from "../basics/format";
import { serviceName } from "../catalog/store.server";
import { mailManagers } from "../mail/outbox.server";
import { settings } from "../settings/store.server";
import type { Purse } from "./balance.server";

/** Reserved minutes count, so booking and cancelling cannot cross the line back and forth. */
async function unusedMinutes(tx: Tx, { clientId, service, isTest }: Purse): Promise<number> {
  const { _sum } = await tx.lot.aggregate({
    where: { clientId, service, isTest, voidedAt: null },
    _sum: { totalMinutes: true, usedMinutes: true },
  });
  return (_sum.totalMinutes ?? 0) - (_sum.usedMinutes ?? 0);
}

function mailLowBalance(tx: Tx, { clientId, service }: Purse, minutes: number): Promise<void> {
  return mailManagers(tx, clientId, {
    subject: `Your ${serviceName(service)} balance is running low`,
    heading: minutes === 0 ? "You have no time left" : `You have ${formatHours(minutes)} left`,
    paragraphs: ["Top up now, and your next session can be booked whenever you need it."],
    facts: [
      ["Service", serviceName(service)],
      ["Time left", formatHours(minutes)],
    ],
    button: { label: "Buy more time", path: `/consult?service=${service}&type=hours` },
  });
}

/** Runs `spend`, and mails the client if that is what took the balance below the low mark. */
export async function watchingBalance(
  tx: Tx,
  purse: Purse,
  spend: () => Promise<unknown>,
): Promise<void> {
  const before = await unusedMinutes(tx, purse);
  await spend();
  const after = await unusedMinutes(tx, purse);
  const { lowBalanceMinutes } = settings().sessions;
  const hasCrossed = before >= lowBalanceMinutes && after < lowBalanceMinutes;
  if (hasCrossed && !purse.isTest) await mailLowBalance(tx, purse, after);
}
