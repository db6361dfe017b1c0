import type { Ticket, Tx, User } from "~/platform/db/client.server";
import { fullName } from "../basics/format";
import type { MailContent } from "../mail/content";
import { type NewMail, queueMail } from "../mail/outbox.server";
import { takesMailIn } from "../mail/replies.server";
import { settings } from "../settings/store.server";
import type { StoredFile } from "./attachments.server";
import { followersOf } from "./audience.server";
import { issueReplyToken, type Recipient } from "./reply-tokens.server";
import { ticketServiceName } from "./services.server";
import { adminTicketPath, PRIORITY_LABELS, ticketPath, ticketReference } from "./ticket";

type MailedTicket = Ticket & { person: User; assignee?: User | null };
type Facts = NonNullable<NewMail["facts"]>;

/** Without an id, the sender of a mail that staff have added to the ticket. */
export type Author = Pick<User, "firstName" | "lastName" | "email"> & { id: string | null };

interface Words {
  text: string;
  files: StoredFile[];
}

const CAME_BY_MAIL: Facts[number] = ["Came by", "Email, whose sender can be forged"];

/** Each side has a thread of its own, since two different mails must not share a Message-ID. */
function envelope(
  ticket: Ticket,
  side: "client" | "staff",
  position: "first" | "reply",
): Pick<NewMail, "subject" | "thread" | "button"> {
  const isFirst = position === "first";
  const pathTo = side === "client" ? ticketPath : adminTicketPath;
  return {
    subject: `${isFirst ? "" : "Re: "}[Ticket ${ticketReference(ticket.id)}] ${ticket.subject}`,
    thread: { id: `ticket-${ticket.id}-${side}`, isFirst },
    button: { label: "View ticket", path: pathTo(ticket.id) },
  };
}

/** Once mail can come in, each recipient gets a token of their own to answer with. */
async function queueFor(tx: Tx, ticket: Ticket, to: Recipient, mail: NewMail): Promise<void> {
  const replySeed = takesMailIn() ? await issueReplyToken(tx, ticket.id, to) : undefined;
  await queueMail(tx, to, { ...mail, replySeed });
}

/** To the agency's own address, unless a member of staff is named. */
function mailStaff(tx: Tx, ticket: Ticket, mail: NewMail, member?: User): Promise<void> {
  const to = { id: member?.id, email: member?.email ?? settings().site.email, isStaff: true };
  const warning = takesMailIn() ? ["If you reply to this email, the client gets your answer."] : [];
  return queueFor(tx, ticket, to, { ...mail, paragraphs: [...mail.paragraphs, ...warning] });
}

async function mailOpener(tx: Tx, ticket: Ticket, mail: NewMail): Promise<void> {
  const opener = await tx.user.findUnique({ where: { id: ticket.personId, anonymisedAt: null } });
  if (opener) await queueFor(tx, ticket, opener, mail);
}

function howToAnswer(): string {
  return takesMailIn()
    ? "You can reply to this email, or answer in the portal."
    : "Please answer in the portal, so that the conversation stays in one place.";
}

function acknowledgement(cameByMail: boolean): string[] {
  const ways = takesMailIn() ? "by replying to this email, or in the portal" : "in the portal";
  const promise = `We will email you when we reply. You can add to it at any time ${ways}.`;
  if (!cameByMail) return [promise];
  return [promise, "It was opened from an email. If you did not send that, please tell us."];
}

function fileFacts(files: StoredFile[]): Facts {
  return files.map(({ fileName }) => ["Attachment", fileName]);
}

function staffFacts(ticket: Ticket, author: Author, files: StoredFile[]): Facts {
  return [
    ["Client", `${fullName(author)} (${author.email})`],
    ["Service", ticketServiceName(ticket.service)],
    ["Priority", PRIORITY_LABELS[ticket.priority]],
    ...fileFacts(files),
  ];
}

export async function mailNewTicket(
  tx: Tx,
  ticket: MailedTicket,
  { files, cameByMail = false }: { files: StoredFile[]; cameByMail?: boolean },
): Promise<void> {
  await mailStaff(tx, ticket, {
    ...envelope(ticket, "staff", "first"),
    heading: "New support ticket",
    paragraphs: [ticket.subject],
    facts: [...staffFacts(ticket, ticket.person, files), ...(cameByMail ? [CAME_BY_MAIL] : [])],
    quote: ticket.description,
    replyTo: ticket.person.email,
  });

  // Anyone can register any address, so nothing typed is repeated to an unverified one.
  const isVerified = ticket.person.emailVerifiedAt !== null;
  const shown = isVerified ? ticket : { ...ticket, subject: "Your support request" };
  await mailOpener(tx, ticket, {
    ...envelope(shown, "client", "first"),
    heading: "We have your ticket",
    paragraphs: acknowledgement(cameByMail),
    // A forger's words must not reach the client under the agency's name.
    quote: isVerified && !cameByMail ? ticket.description : undefined,
  });
}

async function mailFollowers(
  tx: Tx,
  ticket: Ticket,
  content: MailContent,
  author?: Author,
): Promise<void> {
  const mail = { ...envelope(ticket, "client", "reply"), ...content };
  for (const follower of await followersOf(tx, ticket)) {
    if (follower.id !== author?.id) await queueFor(tx, ticket, follower, mail);
  }
}

function replyContent(heading: string, { text, files }: Words): MailContent {
  return { heading, paragraphs: [howToAnswer()], facts: fileFacts(files), quote: text };
}

export async function mailClientReply(
  tx: Tx,
  ticket: MailedTicket,
  { author, ...reply }: Words & { author: Author },
): Promise<void> {
  const heading = `${fullName(author)} replied`;
  const mail: NewMail = {
    ...envelope(ticket, "staff", "reply"),
    heading,
    paragraphs: [ticket.subject],
    facts: staffFacts(ticket, author, reply.files),
    quote: reply.text,
    replyTo: author.email,
  };
  await mailStaff(tx, ticket, mail);
  await mailFollowers(tx, ticket, replyContent(heading, reply), author);

  const { assignee } = ticket;
  if (assignee && assignee.email !== settings().site.email) {
    await mailStaff(tx, ticket, mail, assignee);
  }
}

export function mailStaffReply(tx: Tx, ticket: Ticket, reply: Words): Promise<void> {
  return mailFollowers(tx, ticket, replyContent("We have replied to your ticket", reply));
}

export function mailOpenedByStaff(tx: Tx, ticket: Ticket, files: StoredFile[]): Promise<void> {
  return mailOpener(tx, ticket, {
    ...envelope(ticket, "client", "first"),
    heading: "We have opened a ticket for you",
    paragraphs: [howToAnswer()],
    facts: fileFacts(files),
    quote: ticket.description,
  });
}

/** Tells the client that staff have resolved or closed the ticket, whichever its status says. */
export function mailSettled(tx: Tx, ticket: Ticket): Promise<void> {
  const where = takesMailIn() ? "to this email or in the portal" : "in the portal";
  return mailFollowers(tx, ticket, {
    heading: `We have ${ticket.status === "closed" ? "closed" : "resolved"} your ticket`,
    paragraphs: [
      ticket.subject,
      `If you still need help with it, reply ${where}. That opens the ticket again.`,
    ],
  });
}
