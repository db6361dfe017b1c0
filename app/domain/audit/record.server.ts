import { announceChange } from "~/platform/changes.server";
import { now } from "~/platform/clock";
import type { Prisma, Tx } from "~/platform/db/client.server";
import type { Actor } from "../access/principal";

export interface AuditRecord {
  actor: Actor;
  /** `subject.verb`, such as `order.paid`. */
  action: string;
  /** One line for people. Names no client: `userId` does, and can be anonymised. */
  summary: string;
  /** The user whose account, money or minutes it concerns. */
  userId?: string | null;
  subjectId?: string;
  before?: object;
  after?: object;
}

function snapshot(values: object | undefined): Prisma.InputJsonValue | undefined {
  return values && JSON.parse(JSON.stringify(values));
}

/** Records a change in the transaction that makes it, and refreshes the open pages it concerns. */
export async function recordAudit(tx: Tx, record: AuditRecord): Promise<void> {
  const { actor, before, after, ...description } = record;
  await tx.auditEvent.create({
    data: {
      ...description,
      actorId: actor.id,
      actorLabel: actor.label,
      before: snapshot(before),
      after: snapshot(after),
      createdAt: now(),
    },
    select: { id: true },
  });
  announceChange(record.userId ?? null);
}
