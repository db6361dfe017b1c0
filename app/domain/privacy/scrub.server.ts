/** Takes a deleted person's addresses and details out of the outbox and the audit log. */
import { Prisma, type Tx, type User } from "~/platform/db/client.server";
import { asciiAddress } from "~/platform/email-address";
import { discardInvitations } from "../accounts/void-invitations.server";
import { fullName } from "../basics/format";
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
  const cancellations = {
    recipient: email,
    content: { path: "$.invitation.method", equals: "CANCEL" },
  };
  // Sent before they had an account.
  const asLead = ["$.button.introCallId", "$.button.quoteId"].map((path) => ({
    recipient: email,
    content: { path, string_contains: "-" },
  }));
  await tx.mail.deleteMany({ where: { OR: [...about, ...asLead, invitations, cancellations] } });
}

/** What they added to a ticket stays, without the signature and headers that came with it. */
async function removeMailFrom(tx: Tx, { id, email }: User): Promise<void> {
  await tx.incomingMail.deleteMany({
    where: { OR: [{ senderAddress: email }, { ticketMessage: { authorId: id } }] },
  });
  // A reply by staff quotes the notice that named them.
  await tx.$executeRaw`
    DELETE FROM "IncomingMail" WHERE "status" = 'reply' AND instr("wholeText", ${`(${email})`})`;
}

async function scrubDetails(
  tx: Tx,
  { id, email }: User,
  within: { clientId?: string },
): Promise<void> {
  // Any answer that the API keeps for a repeat may quote them.
  await tx.apiRequest.updateMany({ data: { answer: Prisma.DbNull } });
  const address = { path: "$.email", equals: email };
  const naming = { ...within, OR: [{ before: address }, { after: address }] };
  await tx.auditEvent.updateMany({
    where: { action: PERSONAL, OR: [{ subjectId: id }, naming] },
    data: NO_DETAILS,
  });
}

/** For somebody removed from a team, whose name stays. What other teams did with the address is theirs. */
export async function scrubAddress(tx: Tx, user: User): Promise<void> {
  await tx.auditEvent.updateMany({
    where: { actorId: user.id },
    data: { actorLabel: `${fullName(user)} (removed)` },
  });
  await removeMailFrom(tx, user);
  await scrubDetails(tx, user, { clientId: user.clientId });
}

/** What a deleted admin did to others' records stays under their name. */
export async function scrubPerson(tx: Tx, user: User, clientIds: string[]): Promise<void> {
  const { id, email } = user;
  await discardInvitations(tx, { email });
  await removeMailAbout(tx, email);
  await removeMailFrom(tx, user);
  await tx.webhookDelivery.deleteMany({ where: { OR: [{ personId: id }, { lead: { email } }] } });
  await tx.auditEvent.updateMany({
    where: { clientId: { in: clientIds }, actorId: id },
    data: { actorLabel: DELETED_USER },
  });
  await scrubDetails(tx, user, {});
  await tx.formerAddress.deleteMany({ where: { userId: id } });
}

/** For a client that is closed: its own details go too, and those of people who left it earlier. */
export async function scrubClient(tx: Tx, clientIds: string[], peopleIds: string[]): Promise<void> {
  const clientId = { in: clientIds };
  await tx.auditEvent.updateMany({
    where: { clientId, actorId: { in: peopleIds } },
    data: { actorLabel: DELETED_USER },
  });
  await tx.auditEvent.updateMany({ where: { clientId, action: PERSONAL }, data: NO_DETAILS });
  await tx.webhookDelivery.deleteMany({ where: { clientId } });
  await tx.formerAddress.deleteMany({ where: { userId: { in: peopleIds } } });
}
