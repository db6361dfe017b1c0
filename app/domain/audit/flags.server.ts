import { announceChange } from "~/platform/changes.server";
import { now } from "~/platform/clock";
import { db, type Flag, transact, type Tx } from "~/platform/db/client.server";
import type { Actor } from "../access/principal";
import { found } from "../basics/errors";
import { PAGE_SIZE } from "../basics/paging";
import { recordAudit } from "./record.server";

export type FlagTopic = "payment" | "calendar";

interface NewFlag {
  /** Names the cause. Raising the same key again adds nothing. */
  key: string;
  topic: FlagTopic;
  message: string;
  /** The admin page on which to deal with it. */
  path: string;
}

/** Asks an admin to look at something that the system cannot settle alone. */
export async function raiseFlag(tx: Tx, flag: NewFlag): Promise<void> {
  await tx.flag.upsert({
    where: { key: flag.key },
    create: { ...flag, createdAt: now() },
    update: {},
  });
  announceChange(null);
}

/** Brings a flag's figures up to date, without raising one that has been dealt with. */
export async function rewordFlag(tx: Tx, key: string, message: string): Promise<void> {
  await tx.flag.updateMany({ where: { key, resolvedAt: null }, data: { message } });
}

/** Withdraws a flag whose cause has gone, so that it can be raised afresh. */
export async function clearFlag(tx: Tx, key: string): Promise<void> {
  await tx.flag.deleteMany({ where: { key } });
}

/** The oldest flags that still wait; dealing with them brings up the next. */
export function openFlags(topic?: FlagTopic): Promise<Flag[]> {
  return db.flag.findMany({
    where: { resolvedAt: null, topic },
    orderBy: { createdAt: "asc" },
    take: PAGE_SIZE,
  });
}

export function resolveFlag({ actor, flagId }: { actor: Actor; flagId: string }): Promise<void> {
  return transact(async (tx) => {
    const flag = found(await tx.flag.findUnique({ where: { id: flagId } }), "flag");
    if (flag.resolvedAt) return;
    await tx.flag.update({ where: { id: flagId }, data: { resolvedAt: now() } });
    await recordAudit(tx, {
      actor,
      action: "flag.resolved",
      summary: `Marked as dealt with: ${flag.message}`,
      subjectId: flagId,
    });
  });
}
