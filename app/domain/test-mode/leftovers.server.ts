import { now } from "~/platform/clock";
import type { Tx } from "~/platform/db/client.server";
import type { Actor } from "../access/principal";
import { signInCutoffs } from "../accounts/sign-ins.server";
import { recordAudit } from "../audit/record.server";
import { formatCount } from "../basics/format";
import { markCancelled } from "../orders/cancel.server";
import { cancelSession } from "../sessions/cancel.server";
import { UNFINISHED } from "../sessions/status";
import { voidLot } from "../sessions/void-lot.server";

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

/** The users who hold test data that can still be paid for, used or counted. */
async function holdersOfTestData(reader: Tx): Promise<string[]> {
  // Nearly every lot is unvoided, so reading the table beats going through that index.
  const holders = await reader.$queryRaw<{ userId: string }[]>`
    SELECT "userId" FROM "Lot" NOT INDEXED WHERE "isTest" AND "voidedAt" IS NULL
    UNION SELECT "userId" FROM "Order" WHERE "isTest" AND "status" = 'open'
    UNION SELECT "userId" FROM "ConsultingSession" WHERE "isTest" = 1 AND "archivedAt" IS NULL`;
  return holders.map(({ userId }) => userId);
}

/** The users whose test data no browser's test mode accounts for. Global test mode is not asked. */
export async function usersWithLeftovers(reader: Tx): Promise<string[]> {
  const holders = await holdersOfTestData(reader);
  if (holders.length === 0) return [];
  const testers = await browserTesters(reader);
  return holders.filter((userId) => !testers.includes(userId));
}

interface TestEnding {
  actor: Actor;
  userId: string;
  /** Shown to the client. */
  reason: string;
}

/** Archiving takes a session out of every list and count, as deleting it does. */
async function archiveTestSessions(tx: Tx, { actor, userId, reason }: TestEnding): Promise<void> {
  const { count } = await tx.consultingSession.updateMany({
    where: { userId, isTest: true, archivedAt: null },
    data: { archivedAt: now() },
  });
  if (count === 0) return;
  const summary = `Archived ${formatCount(count, "test session")}: ${reason}`;
  await recordAudit(tx, { actor, action: "session.archived", summary, userId });
}

/** Cancels a user's open test orders, voids their test lots, and ends and archives their test sessions. */
async function endTestRecords(tx: Tx, ending: TestEnding): Promise<void> {
  const { actor, userId, reason } = ending;
  const own = { userId, isTest: true };
  for (const order of await tx.order.findMany({ where: { ...own, status: "open" } })) {
    await markCancelled(tx, actor, order);
  }
  const lots = await tx.lot.findMany({ where: { ...own, voidedAt: null } });
  const lotsBeingVoided = lots.map(({ id }) => id);
  const unfinished = { ...own, status: { in: UNFINISHED } };
  for (const { id } of await tx.consultingSession.findMany({ where: unfinished })) {
    await cancelSession(tx, { actor, sessionId: id, reason, lotsBeingVoided });
  }
  for (const lotId of lotsBeingVoided) await voidLot(tx, { actor, lotId, reason });
  await archiveTestSessions(tx, ending);
}

export async function clearLeftovers(tx: Tx, actor: Actor): Promise<void> {
  for (const userId of await usersWithLeftovers(tx)) {
    await endTestRecords(tx, { actor, userId, reason: REASON });
  }
}
