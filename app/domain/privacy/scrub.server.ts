/** Takes a deleted person's addresses and details out of the outbox and the audit log. */
import { Prisma, type Tx, type User } from "~/platform/db/client.server";
import { asciiAddress } from "~/platform/email-address";
import { discardInvitations } from "../accounts/invitations.server";
import { typesOf } from "../events/types";
import { DELETED_USER } from "./deleted-user";

/** The actions whose `before` and `after` hold names or addresses. */
const PERSONAL = { in: ["user.updated", "user.removed", ...typesOf(["invitation", "team"])] };
const NO_DETAILS = { before: Prisma.DbNull, after: Prisma.DbNull };

/** Each mail that tells the agency about a client replies to that client, and may quote them. */
async function removeMailAbout(tx: Tx, email: string): Promise<void> {
  const spellings = [email, asciiAddress(email) ?? email];
  const about = spellings.map((equals) => ({ content: { path: "$.replyTo", equals } }));
  const invitations = {
    recipient: email,
    content: { path: "$.button.invitationId", string_contains: "-" },
  };
  await tx.mail.deleteMany({ where: { OR: [...about, invitations] } });
}

/** What a deleted admin did to others' records stays under their name. */
export async function scrubPerson(tx: Tx, { id, email }: User, clientIds: string[]): Promise<void> {
  await discardInvitations(tx, { email });
  await removeMailAbout(tx, email);
  await tx.auditEvent.updateMany({
    where: { clientId: { in: clientIds }, actorId: id },
    data: { actorLabel: DELETED_USER },
  });
  const address = { path: "$.email", equals: email };
  await tx.auditEvent.updateMany({
    where: { action: PERSONAL, OR: [{ subjectId: id }, { before: address }, { after: address }] },
    data: NO_DETAILS,
  });
}

/** For a client that is closed: its own details go too, and those of people who left it earlier. */
export async function scrubClient(tx: Tx, clientIds: string[], peopleIds: string[]): Promise<void> {
  const clientId = { in: clientIds };
  await tx.auditEvent.updateMany({
    where: { clientId, actorId: { in: peopleIds } },
    data: { actorLabel: DELETED_USER },
  });
  await tx.auditEvent.updateMany({ where: { clientId, action: PERSONAL }, data: NO_DETAILS });
}
