import { now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { can } from "../../access/permissions";
import type { Principal } from "../../access/principal";
import { CLIENT_COLUMNS, labelClient } from "../../accounts/client-label";
import { NOT_WORKING } from "../../accounts/staff.server";
import { fullName } from "../../basics/format";
import { elapsedMsOf } from "../../work/desk-timer";
import { mayChangeWorkOf } from "../../work/rules.server";

export interface ShownTimer {
  id: string;
  clientName: string | null;
  /** Whose it is, unless it is the viewer's. */
  staffName: string | null;
  note: string | null;
  isRunning: boolean;
  elapsedMs: number;
}

const TIMERS_SHOWN = 10;

/** The one that runs, and those that wait to be saved. None for somebody whose time the actor cannot change. */
export async function deskTimersOf(
  actor: Principal,
  staffId: string | null,
): Promise<ShownTimer[]> {
  if (!staffId || !mayChangeWorkOf(actor, staffId)) return [];
  // The timer of somebody who has left falls to the owners.
  const inherits = staffId === actor.id && can(actor, "work.oversee");
  const timers = await db.deskTimer.findMany({
    where: { OR: [{ staffId }, ...(inherits ? [{ staff: NOT_WORKING }] : [])] },
    include: { client: CLIENT_COLUMNS, staff: true },
    orderBy: { startedAt: "desc" },
    take: TIMERS_SHOWN,
  });
  return timers.map((timer) => ({
    id: timer.id,
    clientName: timer.client && labelClient(timer.client).name,
    staffName: timer.staffId === actor.id ? null : fullName(timer.staff),
    note: timer.note,
    isRunning: timer.stoppedAt === null,
    elapsedMs: elapsedMsOf(timer, now()),
  }));
}
