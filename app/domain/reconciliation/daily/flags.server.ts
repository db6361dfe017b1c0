import type { Prisma, Tx } from "~/platform/db/client.server";
import { clearFlag, raiseFlag, rewordFlag } from "../../audit/flags.server";
import type { Difference } from "./differences.server";

const PREFIX = "difference:";

/** A key of the wrong account would otherwise raise a flag for every payment ever taken. */
const MAX_OPEN_FLAGS = 100;
const OVERFLOW = {
  key: "too-many-differences",
  topic: "payment",
  message: `The books differ from Stripe in more than ${MAX_OPEN_FLAGS} places. Check that the site's key is of the Stripe account that took the payments. The rest are listed as you deal with these.`,
  path: "/admin/payments",
} as const;

/** As a range, which the key's index serves. */
function keysStarting(prefix: string): Prisma.StringFilter {
  return { gte: prefix, lt: `${prefix}~` };
}

export const OPEN_DIFFERENCES = { key: keysStarting(PREFIX), resolvedAt: null };

/** The payments that have a flag, dealt with or not, by Stripe's id. */
export async function flaggedIntents(tx: Tx): Promise<Set<string | undefined>> {
  const where = { key: keysStarting(PREFIX) };
  const flags = await tx.flag.findMany({ where, select: { key: true } });
  return new Set(flags.map(({ key }) => key.split(":")[1]));
}

export async function clearDifferences(
  tx: Tx,
  paymentIntentId: string,
  except: string[] = [],
): Promise<void> {
  const key = { ...keysStarting(`${PREFIX}${paymentIntentId}:`), notIn: except };
  await tx.flag.deleteMany({ where: { key } });
}

/**
 * Makes a payment's flags those of its differences. One that was dealt with stays so while its
 * cause lasts. Returns whether any still waits for staff.
 */
export async function flagDifferences(
  tx: Tx,
  payment: { paymentIntentId: string; path: string },
  differences: Difference[],
): Promise<boolean> {
  const { paymentIntentId, path } = payment;
  const flags = differences.map(({ name, message }) => ({
    key: `${PREFIX}${paymentIntentId}:${name}`,
    message,
  }));
  const keys = flags.map(({ key }) => key);
  await clearDifferences(tx, paymentIntentId, keys);

  for (const { key, message } of flags) {
    if (await tx.flag.count({ where: { key } })) await rewordFlag(tx, key, message);
    else if (await hasRoom(tx)) await raiseFlag(tx, { key, topic: "payment", message, path });
    else await raiseFlag(tx, OVERFLOW);
  }
  const dealtWith = { key: { in: keys }, resolvedAt: { not: null } };
  return (await tx.flag.count({ where: dealtWith })) < keys.length;
}

async function hasRoom(tx: Tx): Promise<boolean> {
  return (await tx.flag.count({ where: OPEN_DIFFERENCES })) < MAX_OPEN_FLAGS;
}

export async function clearOverflow(tx: Tx): Promise<void> {
  if (await hasRoom(tx)) await clearFlag(tx, OVERFLOW.key);
}

/** For another key, which raises again those that it finds too. */
export async function withdrawOpenDifferences(tx: Tx): Promise<void> {
  await tx.flag.deleteMany({ where: OPEN_DIFFERENCES });
  await clearOverflow(tx);
}
