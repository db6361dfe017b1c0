import { now } from "~/platform/clock";
import { type ClientRole, transact } from "~/platform/db/client.server";
import { reachOf } from "../access/permissions";
import { ROLE_NAMES } from "../access/role-names";
import { auditAccount } from "../accounts/audit.server";
import type { UserChange } from "../accounts/lockout.server";
import { assertNotLastManager } from "../accounts/managers.server";
import { findTeamPerson } from "../accounts/team.server";
import { discardLapsedInvitations } from "../accounts/void-invitations.server";
import { passOnSessions } from "../sessions/pass-on.server";

/** Returns how many of their sessions passed to a manager, for a role that cannot book. */
export function setClientRole(change: UserChange & { role: ClientRole }): Promise<number> {
  const { actor, userId, role } = change;
  return transact(async (tx) => {
    const user = await findTeamPerson(tx, change);
    if (user.clientRole === role) return 0;
    await assertNotLastManager(tx, user);
    await tx.user.update({ where: { id: userId }, data: { clientRole: role, updatedAt: now() } });
    await discardLapsedInvitations(tx, userId);
    await auditAccount(tx, {
      actor,
      action: "user.role_changed",
      summary: "Changed a role on the team",
      userId,
      before: { role: ROLE_NAMES[user.clientRole] },
      after: { role: ROLE_NAMES[role] },
    });
    return reachOf(role, "sessions.book") ? 0 : passOnSessions(tx, user);
  });
}
