import { Prisma, type Tx } from "~/platform/db/client.server";
import { signInCutoffs } from "../accounts/sign-ins.server";
import type { Actor } from "../actor";
import { voidLot } from "../ledger/void-lot.server";
import { markCancelled } from "../orders/close-order.server";
import { cancelSession } from "../sessions/cancel.server";
import { UNFINISHED } from "../sessions/status";

const REASON = "Test mode ended";

/** The admins who have test mode on in a browser that is still signed in. */
async function browserTesters(reader: Tx): Promise<string[]> {
  const cutoffs = signInCutoffs();
  const testers = await reader.user.findMany({
    where: {
      isAdmin: true,
      isDisabled: false,
      signIns: {
        some: {
          testMode: true,
          lastSeenAt: { gt: cutoffs.lastSeenAt },
          createdAt: { gt: cutoffs.createdAt },
        },
      },
    },
    select: { id: true },
  });
  return testers.map(({ id }) => id);
}

/** The users who hold test data that can still be paid for, booked or used. */
async function holdersOfTestData(reader: Tx): Promise<string[]> {
  // Nearly every lot is unvoided, so reading the table beats going through that index.
  const holders = await reader.$queryRaw<{ userId: string }[]>`
    SELECT "userId" FROM "Lot" NOT INDEXED WHERE "isTest" AND "voidedAt" IS NULL
    UNION SELECT "userId" FROM "Order" WHERE "isTest" AND "status" = 'open'
    UNION SELECT "userId" FROM "ConsultingSession"
      WHERE "isTest" AND "status" IN (${Prisma.join(UNFINISHED)})`;
  return holders.map(({ userId }) => userId);
}

/** The users whose test data no browser's test mode accounts for. Global test mode is not asked. */
export async function usersWithLeftovers(reader: Tx): Promise<string[]> {
  const holders = await holdersOfTestData(reader);
  if (holders.length === 0) return [];
  const testers = await browserTesters(reader);
  return holders.filter((userId) => !testers.includes(userId));
}

/** Cancels the open test orders and sessions, and voids the test lots, of those users. */
export async function clearLeftovers(tx: Tx, actor: Actor): Promise<void> {
  for (const userId of await usersWithLeftovers(tx)) {
    const own = { userId, isTest: true };
    for (const order of await tx.order.findMany({ where: { ...own, status: "open" } })) {
      await markCancelled(tx, actor, order);
    }
    const unfinished = { ...own, status: { in: UNFINISHED } };
    for (const { id } of await tx.consultingSession.findMany({ where: unfinished })) {
      await cancelSession(tx, { actor, sessionId: id, reason: REASON });
    }
    for (const { id } of await tx.lot.findMany({ where: { ...own, voidedAt: null } })) {
      await voidLot(tx, { actor, lotId: id, reason: REASON });
    }
  }
}
