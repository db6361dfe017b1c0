import { announceChange } from "~/platform/changes.server";
import { now } from "~/platform/clock";
import type { Tx } from "~/platform/db/client.server";
import type { EventDetails } from "./details";
import { type EventType, subjectOf } from "./types";

export interface NewEvent {
  type: EventType;
  /** The client whose open pages it refreshes.  */
  clientId?: string | null;
  subjectId?: string;
  details?: EventDetails;
}

/** Records a change in the transaction that makes it. Open pages hear of it on commit. */
export async function recordEvent(
  tx: Tx,
  { type, clientId = null, subjectId, details }: NewEvent,
): Promise<void> {
  await tx.event.create({
    data: { type, clientId, subjectId, details, createdAt: now() },
    select: { id: true },
  });
  announceChange(subjectOf(type), clientId);
}
