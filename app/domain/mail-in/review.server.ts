/** What staff do with mail that was held or set aside. */
import { db, type IncomingMail, transact, type Tx, type User } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { createUser } from "../accounts/users.server";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { GENERAL } from "../leads/categories.server";
import { createLead } from "../leads/receive.server";
import { settings } from "../settings/store.server";
import { transactOnce } from "../submissions/once.server";
import type { Author } from "../tickets/mails.server";
import { recordNote } from "../tickets/record.server";
import { ticketReference } from "../tickets/ticket";
import { splitName } from "../transfer/import/names";
import {
  fileAsClientReply,
  fileAsStaffReply,
  fileAsTicket,
  type Filing,
  markSorted,
  textOf,
} from "./file.server";
import { isFiled } from "./incoming";
import { readIsolated, withMessage } from "./open.server";

interface Review {
  actor: Principal;
  mailId: string;
}

async function findUnfiled(tx: Tx, id: string): Promise<IncomingMail> {
  const where = { id, status: { not: "waiting" } } as const;
  const mail = found(await tx.incomingMail.findUnique({ where }), "email");
  if (isFiled(mail.status)) throw new DomainError("Somebody has already filed this email.");
  return mail;
}

/** Attachments stay inside the stored message until it is filed, so it is read again for them. */
async function withFiling(
  { actor, mailId }: Review,
  file: (tx: Tx, filing: Filing) => Promise<string>,
): Promise<string> {
  authorize(actor, "tickets.handle");
  const { fileNames } = found(await db.incomingMail.findUnique({ where: { id: mailId } }), "email");
  const fileWith = (files: Filing["files"]): Promise<string> =>
    transactOnce(actor, async (tx) => file(tx, { mail: await findUnfiled(tx, mailId), files }));
  if (!fileNames) return fileWith([]);
  return withMessage(mailId, readIsolated, (message, files) => {
    if (!message) throw new DomainError("Its attachments could not be read. Please try again.");
    return fileWith(files);
  });
}

function audit(tx: Tx, { actor, mailId }: Review, summary: string): Promise<void> {
  return recordAudit(tx, { actor, action: "incoming_mail.filed", summary, subjectId: mailId });
}

function senderOf({ senderAddress: email, senderName }: IncomingMail): Omit<Author, "id"> {
  if (!email) throw new DomainError("This email has no sender's address that can be read.");
  const name = senderName || email.replace(/@.*/, "");
  const { firstName = "", lastName = "" } = splitName(name, { notes: [] });
  return { email, firstName, lastName };
}

function ticketOf({ ticketId }: IncomingMail): string {
  if (!ticketId) throw new DomainError("This email belongs to no ticket.");
  return ticketId;
}

export async function isFromStaff(reader: Tx, { senderAddress }: IncomingMail): Promise<boolean> {
  if (senderAddress === settings().site.email) return true;
  const where = { email: senderAddress ?? "", staffRole: { not: null } };
  return (await reader.user.count({ where })) > 0;
}

/** Only the sender gets a new account, so that a slip in typing makes none. */
async function personFor(
  tx: Tx,
  actor: Principal,
  mail: IncomingMail,
  email: string,
): Promise<User> {
  const refusal = (message: string): DomainError => new DomainError(message, { field: "email" });
  const person = await tx.user.findUnique({ where: { email } });
  if (person?.isDisabled) throw refusal("This account is disabled");
  if (person) return person;
  if (email !== mail.senderAddress) throw refusal("No account has this address");
  if (!can(actor, "users.manage")) {
    throw refusal("No account has this address, and only an owner can add one");
  }
  return createUser(tx, actor, senderOf(mail));
}

/** `email` is the address of the person whose ticket it becomes. Returns the ticket's id. */
export function makeTicketOfMail(review: Review & { email: string }): Promise<string> {
  return withFiling(review, async (tx, filing) => {
    const person = await personFor(tx, review.actor, filing.mail, review.email);
    const ticketId = await fileAsTicket(tx, filing, person);
    await audit(tx, review, `Made ticket ${ticketReference(ticketId)} of an email`);
    return ticketId;
  });
}

async function authorOn(tx: Tx, ticketId: string, mail: IncomingMail): Promise<Author> {
  const sender = senderOf(mail);
  const colleague = await tx.user.findUnique({
    where: { email: sender.email, client: { tickets: { some: { id: ticketId } } } },
  });
  return colleague ?? { ...sender, id: null };
}

/** Mail from staff goes out as the reply of whoever vouches for it. Returns the ticket's id. */
export function addMailToTicket(review: Review): Promise<string> {
  return withFiling(review, async (tx, filing) => {
    const { mail } = filing;
    const ticketId = ticketOf(mail);
    if (await isFromStaff(tx, mail)) {
      await fileAsStaffReply(tx, filing, { ticketId, actor: review.actor });
    } else {
      await fileAsClientReply(tx, filing, { ticketId, author: await authorOn(tx, ticketId, mail) });
    }
    await audit(tx, review, `Added an email to ticket ${ticketReference(ticketId)}`);
    return ticketId;
  });
}

/** Returns the ticket's id. */
export async function keepMailAsNote({ actor, mailId }: Review): Promise<string> {
  authorize(actor, "tickets.handle");
  return transactOnce(actor, async (tx) => {
    const mail = await findUnfiled(tx, mailId);
    const ticketId = ticketOf(mail);
    const note = `Email from ${mail.senderAddress ?? "an unknown sender"}:\n\n${textOf(mail)}`;
    await recordNote(tx, actor, { ticketId, note });
    await markSorted(tx, mail, { status: "note" });
    return ticketId;
  });
}

/** Mails nobody, since the sender may be forged. Returns the lead's id. */
export async function makeLeadOfMail(review: Review): Promise<string> {
  authorize(review.actor, "leads.handle");
  return transactOnce(review.actor, async (tx) => {
    const mail = await findUnfiled(tx, review.mailId);
    const message = [mail.subject, mail.text].filter(Boolean).join("\n\n");
    const details = { ...senderOf(mail), phone: "", serviceCategory: GENERAL.id, message };
    const { id: leadId } = await createLead(tx, details, { isSpam: false });
    await markSorted(tx, mail, { status: "lead", leadId, ticketId: null });
    await audit(tx, review, "Made a lead of an email");
    return leadId;
  });
}

/** It can still be filed until it is deleted. */
export async function discardIncomingMail({ actor, mailId }: Review): Promise<void> {
  authorize(actor, "tickets.handle");
  return transact(async (tx) => {
    const mail = await findUnfiled(tx, mailId);
    if (mail.status !== "held") return;
    await markSorted(tx, mail, { status: "discarded" });
    const summary = "Discarded a held email";
    await recordAudit(tx, { actor, action: "incoming_mail.discarded", summary, subjectId: mailId });
  });
}
