import { now } from "~/platform/clock";
import type { Prisma, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import type { EventDetails } from "../events/details";
import { recordEvent } from "../events/record.server";
import type { EventType } from "../events/types";

export interface AuditRecord {
  actor: Principal;
  action: EventType;
  /** One line for people. Names no client: `clientId` does, and can be anonymised. */
  summary: string;
  /** The client whose people, money or minutes it concerns. */
  clientId?: string | null;
  subjectId?: string;
  before?: object;
  after?: object;
  /** For its event alone. */
  details?: EventDetails;
}

function snapshot(values: object | undefined): Prisma.InputJsonValue | undefined {
  return values && JSON.parse(JSON.stringify(values));
}

/** Records a change for people to read, with its event, in the transaction that makes it. */
export async function recordAudit(tx: Tx, record: AuditRecord): Promise<void> {
  const { actor, before, after, details, ...description } = record;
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
  const { action: type, clientId, subjectId } = record;
  await recordEvent(tx, { type, clientId, subjectId, details });
}
