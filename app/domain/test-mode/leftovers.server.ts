import { now } from "~/platform/clock";
import type { Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { signInCutoffs } from "../accounts/sign-ins.server";
import { ACTIVE_OWNERS } from "../accounts/staff.server";
import { recordAudit } from "../audit/record.server";
import { formatCount } from "../basics/format";
import { deleteQuotes } from "../quotes/delete.server";
import { withdrawOrders } from "../receivables/credit.server";
import { cancelSession } from "../sessions/cancel.server";
import { UNFINISHED } from "../sessions/status";
import { voidLot } from "../sessions/void-lot.server";

const REASON = "Test mode ended";

/** The clients of the owners who have test mode on in a browser that is still signed in. */
async function browserTesters(reader: Tx): Promise<string[]> {
  const cutoffs = signInCutoffs();
  const testers = await reader.user.findMany({
    where: {
      ...ACTIVE_OWNERS,
      signIns: {
        some: {
          testMode: true,
          lastSeenAt: { gt: cutoffs.lastSeenAt },
          createdAt: { gt: cutoffs.createdAt },
        },
      },
    },
    select: { clientId: true },
  });
  return testers.map(({ clientId }) => clientId);
}

/** The clients who hold test data that can still be paid for, used or counted. */
async function holdersOfTestData(reader: Tx): Promise<string[]> {
  // Nearly every lot is unvoided, so reading the table beats going through that index.
  const holders = await reader.$queryRaw<{ clientId: string }[]>`
    SELECT "clientId" FROM "Lot" NOT INDEXED WHERE "isTest" AND "voidedAt" IS NULL
    UNION SELECT "clientId" FROM "Order" WHERE "isTest" AND "status" IN ('open', 'draft')
    UNION SELECT "clientId" FROM "ConsultingSession" WHERE "isTest" = 1 AND "archivedAt" IS NULL`;
  return holders.map(({ clientId }) => clientId);
}

/** The clients whose test data no browser's test mode accounts for. Global test mode is not asked. */
export async function clientsWithLeftovers(reader: Tx): Promise<string[]> {
  const holders = await holdersOfTestData(reader);
  if (holders.length === 0) return [];
  const testers = await browserTesters(reader);
  return holders.filter((clientId) => !testers.includes(clientId));
}

interface TestEnding {
  actor: Principal;
  clientId: string;
  /** Shown to the client. */
  reason: string;
}

/** Archiving takes a session out of every list and count, as deleting it does. */
async function archiveTestSessions(tx: Tx, { actor, clientId, reason }: TestEnding): Promise<void> {
  const { count } = await tx.consultingSession.updateMany({
    where: { clientId, isTest: true, archivedAt: null },
    data: { archivedAt: now() },
  });
  if (count === 0) return;
  const summary = `Archived ${formatCount(count, "test session")}: ${reason}`;
  await recordAudit(tx, { actor, action: "session.archived", summary, clientId });
}

/** Cancels a client's open test orders, voids their test lots, and ends and archives their test sessions. */
async function endTestRecords(tx: Tx, ending: TestEnding): Promise<void> {
  const { actor, clientId, reason } = ending;
  const own = { clientId, isTest: true };
  await withdrawOrders(tx, actor, own);
  await deleteQuotes(tx, own);
  const lots = await tx.lot.findMany({ where: { ...own, voidedAt: null } });
  const lotsBeingVoided = lots.map(({ id }) => id);
  const unfinished = { ...own, status: { in: UNFINISHED } };
  for (const { id } of await tx.consultingSession.findMany({ where: unfinished })) {
    await cancelSession(tx, { actor, sessionId: id, reason, lotsBeingVoided });
  }
  for (const lotId of lotsBeingVoided) await voidLot(tx, { actor, lotId, reason });
  await archiveTestSessions(tx, ending);
}

export async function clearLeftovers(tx: Tx, actor: Principal): Promise<void> {
  for (const clientId of await clientsWithLeftovers(tx)) {
    await endTestRecords(tx, { actor, clientId, reason: REASON });
  }
}
