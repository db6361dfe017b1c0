/** The steps that put a message on a ticket, whether the site decided so or staff did. */
import { now } from "~/platform/clock";
import type { IncomingMail, Prisma, Tx, User } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { found } from "../basics/errors";
import { recordEvent } from "../events/record.server";
import type { StoredFile } from "../tickets/attachments.server";
import { namesFrom } from "../tickets/mail-origin.server";
import type { Author } from "../tickets/mails.server";
import { quotaLeftBytes } from "../tickets/quota.server";
import { recordClientReply, recordStaffReply, recordTicket } from "../tickets/record.server";

export interface Filing {
  mail: IncomingMail;
  files: StoredFile[];
}

export function textOf({ text }: IncomingMail): string {
  return text || "(No text)";
}

export async function markSorted(
  tx: Tx,
  { id }: IncomingMail,
  outcome: Prisma.IncomingMailUncheckedUpdateInput,
): Promise<void> {
  await tx.incomingMail.update({ where: { id }, data: { ...outcome, sortedAt: now() } });
  await recordEvent(tx, { type: "incoming_mail.sorted", subjectId: id });
}

/** A mail cannot be refused as a form is, so its words are kept and what does not fit is named. */
async function withinQuota(
  tx: Tx,
  clientId: string,
  { mail, files }: Filing,
): Promise<{ stored: StoredFile[]; leftOutNames: string }> {
  let leftBytes = files.length > 0 ? await quotaLeftBytes(tx, clientId) : 0;
  const stored: StoredFile[] = [];
  const leftOut = namesFrom(mail.leftOutNames);
  for (const file of files) {
    if (file.sizeBytes > leftBytes) leftOut.push(file.fileName);
    else {
      stored.push(file);
      leftBytes -= file.sizeBytes;
    }
  }
  return { stored, leftOutNames: leftOut.join("\n") };
}

/** Returns the ticket's id. */
export async function fileAsTicket(tx: Tx, filing: Filing, person: User): Promise<string> {
  const { mail } = filing;
  const { stored, leftOutNames } = await withinQuota(tx, person.clientId, filing);
  const ticketId = await recordTicket(tx, {
    clientId: person.clientId,
    personId: person.id,
    service: "general-support",
    priority: "medium",
    subject: mail.subject || "(No subject)",
    description: textOf(mail),
    stored,
    cameByMail: true,
  });
  await markSorted(tx, mail, { status: "ticket", ticketId, leftOutNames });
  await tx.incomingMail.updateMany({
    where: { status: "held", parentId: mail.id, ticketId: null },
    data: { ticketId },
  });
  return ticketId;
}

export async function fileAsClientReply(
  tx: Tx,
  filing: Filing,
  { ticketId, author }: { ticketId: string; author: Author },
): Promise<void> {
  const { mail } = filing;
  const { clientId } = found(await tx.ticket.findUnique({ where: { id: ticketId } }), "ticket");
  const { stored, leftOutNames } = await withinQuota(tx, clientId, filing);
  const reply = { ticketId, message: textOf(mail), stored };
  const ticketMessageId = await recordClientReply(tx, author, reply);
  await markSorted(tx, mail, { status: "reply", ticketId, ticketMessageId, leftOutNames });
}

export async function fileAsStaffReply(
  tx: Tx,
  { mail, files }: Filing,
  { ticketId, actor }: { ticketId: string; actor: Principal },
): Promise<void> {
  const reply = { ticketId, message: textOf(mail), stored: files };
  const ticketMessageId = await recordStaffReply(tx, actor, reply);
  await markSorted(tx, mail, { status: "reply", ticketId, ticketMessageId });
}
