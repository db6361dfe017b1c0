import { DAY_MS, fromNow } from "~/platform/clock";
import { db, type Prisma } from "~/platform/db/client.server";
import { removeFilesWithoutRow } from "../tickets/attachments.server";
import { INCOMING_KEPT_DAYS, SET_ASIDE_KEPT_DAYS, VIEWS } from "./incoming";

/** What one run leaves, the next takes. */
const BATCH_SIZE = 500;

function olderThan(days: number): Prisma.IncomingMailWhereInput {
  return { sortedAt: { lt: fromNow(-days * DAY_MS) } };
}

async function idsOf(where: Prisma.IncomingMailWhereInput): Promise<string[]> {
  const mails = await db.incomingMail.findMany({ where, select: { id: true }, take: BATCH_SIZE });
  return mails.map(({ id }) => id);
}

/** The text of filed mail stays as long as its ticket or lead. */
export async function forgetOldIncomingMail(): Promise<void> {
  const unfiled = [
    { status: "held", ...olderThan(INCOMING_KEPT_DAYS) },
    { status: { in: VIEWS.aside }, ...olderThan(SET_ASIDE_KEPT_DAYS) },
  ] satisfies Prisma.IncomingMailWhereInput[];
  const expired = await idsOf({ OR: unfiled });
  await db.incomingMail.deleteMany({ where: { id: { in: expired }, OR: unfiled } });

  const filed = await idsOf({
    status: { in: VIEWS.filed },
    originalBytes: { not: null },
    ...olderThan(INCOMING_KEPT_DAYS),
  });
  await db.incomingMail.updateMany({ where: { id: { in: filed } }, data: { originalBytes: null } });
  await removeFilesWithoutRow([...expired, ...filed]);
}
