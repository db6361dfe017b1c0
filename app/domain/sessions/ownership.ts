import type { ConsultingSession } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { DomainError } from "../basics/errors";

type Owned = Pick<ConsultingSession, "staffId" | "status" | "startsAt">;

/** Whether staff may act on a session. One that nobody has booked or begun is anybody's. */
export function mayRun(actor: Principal, { staffId, status, startsAt }: Owned): boolean {
  if (can(actor, "schedule.oversee")) return true;
  if (!can(actor, "sessions.run")) return false;
  return staffId === null ? startsAt === null && status !== "completed" : staffId === actor.id;
}

export function assertMayRun(actor: Principal, session: Owned): void {
  if (mayRun(actor, session)) return;
  throw new DomainError("This is somebody else's session. Only they or an owner can change it.", {
    code: "forbidden",
  });
}
