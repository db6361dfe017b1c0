import { MINUTE_MS, now } from "~/platform/clock";
import type { ConsultingSession, Timer, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { DomainError, found } from "../basics/errors";
import { assertMayRun } from "./ownership";
import { shownStatus } from "./status";

export interface SessionStep {
  actor: Principal;
  sessionId: string;
}

export type TimedSession = ConsultingSession & { timer: Timer };

/** A session that the actor may run. */
export async function findSession(
  tx: Tx,
  { actor, sessionId }: SessionStep,
): Promise<ConsultingSession & { timer: Timer | null }> {
  const session = found(
    await tx.consultingSession.findUnique({ where: { id: sessionId }, include: { timer: true } }),
    "session",
  );
  assertMayRun(actor, session);
  return session;
}

/** The refusal for a step that the session has moved past, as from a stale page. */
export function alreadyThere(session: Parameters<typeof shownStatus>[0]): DomainError {
  return new DomainError(`This session is already ${shownStatus(session)}.`);
}

/** A session whose timer is running or paused. */
export async function findTimedSession(tx: Tx, step: SessionStep): Promise<TimedSession> {
  const { timer, ...session } = await findSession(tx, step);
  if (session.finishedAt) throw alreadyThere(session);
  if (!timer) throw new DomainError("This session has not been started.");
  return { ...session, timer };
}

/** The stamps of a timer that runs from `at`, with `bankedMs` already on it. */
export function runningFrom(
  at: Date,
  { minutes, bankedMs }: { minutes: number; bankedMs: number },
): Pick<Timer, "state" | "bankedMs" | "resumedAt" | "dueAt"> {
  const dueAt = new Date(at.getTime() + minutes * MINUTE_MS - bankedMs);
  return { state: "running", bankedMs, resumedAt: at, dueAt };
}

/** The instant at which a running timer ran out, if that has passed. */
export function ranOutAt({ state, dueAt }: Timer, at = now()): Date | null {
  return state === "running" && dueAt && dueAt <= at ? dueAt : null;
}

/** Work that is nobody's yet is credited to the member of staff who starts or records it. */
export function doneBy(actor: Principal): { staffId?: string } {
  return actor.kind === "staff" ? { staffId: actor.id } : {};
}
