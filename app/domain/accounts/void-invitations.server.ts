/** How an invitation ends without being accepted. */
import type { Invitation, Prisma, Tx, User } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import { asPerson, asStaff } from "../access/principal";
import { dropUnsentMail } from "../mail/outbox.server";

/** A mail that is still waiting would mint a link of its own. */
export async function dropMailOf(tx: Tx, id: string): Promise<void> {
  await dropUnsentMail(tx, { content: { path: "$.button.invitationId", equals: id } });
}

export async function discardInvitations(
  tx: Tx,
  where: Prisma.InvitationWhereInput,
): Promise<void> {
  for (const { id } of await tx.invitation.findMany({ where })) await dropMailOf(tx, id);
  await tx.invitation.deleteMany({ where });
}

/** An invitation holds only for as long as its sender could send it again. */
export function couldSend(sender: User, { clientId }: Invitation): boolean {
  if (sender.isDisabled) return false;
  if (sender.clientId === clientId && can(asPerson(sender), "team.manage")) return true;
  const permission = clientId ? "team.manage" : "users.manage";
  return sender.staffRole !== null && can(asStaff(sender), permission);
}

/**
 * Follows a change of somebody's roles, access or address. What they could no longer send goes. So
 * does an invitation of theirs to the staff once they are on it, which would outlast their removal.
 */
export async function discardLapsedInvitations(tx: Tx, userId: string): Promise<void> {
  const user = await tx.user.findUnique({
    where: { id: userId },
    include: { sentInvitations: true },
  });
  if (!user) return;
  for (const invitation of user.sentInvitations) {
    if (!couldSend(user, invitation)) await discardInvitations(tx, { id: invitation.id });
  }
  if (user.staffRole) await discardInvitations(tx, { clientId: null, email: user.email });
}
