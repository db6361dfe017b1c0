import { now } from "~/platform/clock";
import { db, type Flag, transact, type Tx } from "~/platform/db/client.server";
import type { Permission } from "../access/permissions";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { found } from "../basics/errors";
import { PAGE_SIZE } from "../basics/paging";
import { recordEvent } from "../events/record.server";
import { recordAudit } from "./record.server";

export type FlagTopic = "payment" | "calendar" | "webhook";

const DEALT_WITH_BY: Record<FlagTopic, Permission> = {
  payment: "payments.manage",
  calendar: "calendar.manage",
  webhook: "site.manage",
};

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
  if (await tx.flag.findUnique({ where: { key: flag.key } })) return;
  const { id } = await tx.flag.create({ data: { ...flag, createdAt: now() } });
  await recordEvent(tx, { type: "flag.raised", subjectId: id });
}

/** Brings a flag's figures up to date, without raising one that has been dealt with. */
export async function rewordFlag(tx: Tx, key: string, message: string): Promise<void> {
  await tx.flag.updateMany({ where: { key, resolvedAt: null }, data: { message } });
}

/** Withdraws a flag whose cause has gone, so that it can be raised afresh. */
export async function clearFlag(tx: Tx, key: string): Promise<void> {
  await tx.flag.deleteMany({ where: { key } });
}

export type OpenFlag = Pick<Flag, "id" | "message" | "path">;

/** The oldest flags that still wait, or those of one page. Dealing with them brings up the next. */
export async function openFlags(
  actor: Principal,
  topic: FlagTopic,
  path?: string,
): Promise<OpenFlag[]> {
  authorize(actor, DEALT_WITH_BY[topic]);
  return db.flag.findMany({
    where: { resolvedAt: null, topic, path },
    select: { id: true, message: true, path: true },
    orderBy: { createdAt: "asc" },
    take: PAGE_SIZE,
  });
}

export function resolveFlag({
  actor,
  flagId,
}: {
  actor: Principal;
  flagId: string;
}): Promise<void> {
  return transact(async (tx) => {
    const flag = found(await tx.flag.findUnique({ where: { id: flagId } }), "flag");
    authorize(actor, DEALT_WITH_BY[flag.topic as FlagTopic]);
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
