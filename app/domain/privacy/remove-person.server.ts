import { now } from "~/platform/clock";
import { db, type Tx, type User } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import { rememberAddress } from "../accounts/former-addresses.server";
import type { UserChange } from "../accounts/lockout.server";
import { assertNotLastManager } from "../accounts/managers.server";
import { endSignIns } from "../accounts/sign-ins.server";
import { dropInvoiceRecipients, findTeamPerson } from "../accounts/team.server";
import { removeTwoFactor } from "../accounts/users.server";
import { discardInvitations, discardLapsedInvitations } from "../accounts/void-invitations.server";
import { recordAudit } from "../audit/record.server";
import { DomainError } from "../basics/errors";
import { fullName } from "../basics/format";
import { passOnSessions, upcomingSessionsOf } from "../sessions/pass-on.server";
import { transactOnce } from "../submissions/once.server";
import { CLOSED_DOMAIN } from "./deleted-user";
import { scrubAddress } from "./scrub.server";

export interface RemovalEffects {
  userId: string;
  name: string;
  /** False for staff, who only leave the team. */
  closesAccount: boolean;
  upcomingSessions: number;
}

/** Ends every way into an account and frees its address. The row stays for the records that name it. */
export async function closeAccount(tx: Tx, userId: string): Promise<void> {
  const where = { userId };
  await endSignIns(tx, userId);
  await removeTwoFactor(tx, userId);
  await tx.password.deleteMany({ where });
  await tx.linkToken.deleteMany({ where });
  await tx.mail.deleteMany({ where });
  await tx.ticket.updateMany({ where: { assigneeId: userId }, data: { assigneeId: null } });
  await tx.user.update({
    where: { id: userId },
    data: {
      email: userId + CLOSED_DOMAIN,
      phone: null,
      company: null,
      timeZone: null,
      staffRole: null,
      isDisabled: true,
      anonymisedAt: now(),
      updatedAt: now(),
    },
  });
  await discardLapsedInvitations(tx, userId);
}

/** Leaves a person no part in a client that goes on without them. */
export async function leaveTeam(tx: Tx, user: User): Promise<void> {
  const { id, clientId, email } = user;
  await assertNotLastManager(tx, user);
  // A client is known by its first manager, who must not be somebody who has left.
  await tx.user.update({ where: { id }, data: { clientRole: "member" } });
  await passOnSessions(tx, user);
  await dropInvoiceRecipients(tx, { clientId, email });
  await discardInvitations(tx, { clientId, email });
}

/** A client's manager must not be able to close the account of somebody on the agency's staff. */
async function giveOwnClient(tx: Tx, userId: string): Promise<void> {
  const { id: clientId } = await tx.client.create({ data: { createdAt: now() } });
  await tx.user.update({
    where: { id: userId },
    data: { clientId, clientRole: "manager", updatedAt: now() },
  });
  await discardLapsedInvitations(tx, userId);
}

/** The client keeps the person's name on its sessions and tickets, and all its hours. */
export function removePerson(change: UserChange): Promise<void> {
  const { actor, userId } = change;
  return transactOnce(actor, async (tx) => {
    const user = await findTeamPerson(tx, change);
    // Removing frees the address, which a manager could then invite again.
    if (user.isDisabled && !can(actor, "users.manage")) {
      throw new DomainError(
        "We have disabled this account, so only we can remove it. Please contact us.",
      );
    }
    await leaveTeam(tx, user);
    if (userId === actor.id)
      throw new DomainError("You cannot remove yourself. Ask another manager.");
    if (user.staffRole) await giveOwnClient(tx, userId);
    else {
      await closeAccount(tx, userId);
      await scrubAddress(tx, user);
      await rememberAddress(tx, user);
    }
    await recordAudit(tx, {
      actor,
      action: "user.removed",
      summary: "Removed a person from the team",
      clientId: user.clientId,
      subjectId: userId,
      before: { name: fullName(user) },
    });
    return undefined;
  });
}

export async function removalEffects(change: UserChange): Promise<RemovalEffects> {
  const user = await findTeamPerson(db, change);
  return {
    userId: user.id,
    name: fullName(user),
    closesAccount: !user.staffRole,
    upcomingSessions: await db.consultingSession.count({ where: upcomingSessionsOf(user) }),
  };
}
