import type { Ticket, Tx, User } from "~/platform/db/client.server";
import { fullName } from "../basics/format";
import type { MailContent } from "../mail/content";
import { mailAgency, mailUser, type NewMail, queueMail } from "../mail/outbox.server";
import { settings } from "../settings/store.server";
import type { StoredFile } from "./attachments.server";
import { followersOf } from "./audience.server";
import { ticketServiceName } from "./services";
import { adminTicketPath, PRIORITY_LABELS, ticketPath, ticketReference } from "./ticket";

type MailedTicket = Ticket & { person: User; assignee?: User | null };
type Facts = NonNullable<NewMail["facts"]>;

interface Words {
  text: string;
  files: StoredFile[];
}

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

function fileFacts(files: StoredFile[]): Facts {
  return files.map(({ fileName }) => ["Attachment", fileName]);
}

function staffFacts(ticket: Ticket, author: User, files: StoredFile[]): Facts {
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
  files: StoredFile[],
): Promise<void> {
  await mailAgency(tx, {
    ...envelope(ticket, "staff", "first"),
    heading: "New support ticket",
    paragraphs: [ticket.subject],
    facts: staffFacts(ticket, ticket.person, files),
    quote: ticket.description,
    replyTo: ticket.person.email,
  });

  // Anyone can register any address, so nothing typed is repeated to an unverified one.
  const isVerified = ticket.person.emailVerifiedAt !== null;
  const shown = isVerified ? ticket : { ...ticket, subject: "Your support request" };
  await mailUser(tx, ticket.personId, {
    ...envelope(shown, "client", "first"),
    heading: "We have your ticket",
    paragraphs: ["We will email you when we reply. You can add to it at any time in the portal."],
    quote: isVerified ? ticket.description : undefined,
  });
}

async function mailFollowers(
  tx: Tx,
  ticket: Ticket,
  content: MailContent,
  author?: User,
): Promise<void> {
  const mail = { ...envelope(ticket, "client", "reply"), ...content };
  for (const follower of await followersOf(tx, ticket)) {
    if (follower.id !== author?.id) await queueMail(tx, follower, mail);
  }
}

function replyContent(heading: string, { text, files }: Words): MailContent {
  const paragraphs = ["Please answer in the portal, so that the conversation stays in one place."];
  return { heading, paragraphs, facts: fileFacts(files), quote: text };
}

/** `author` is the ticket's opener, or one of their managers. */
export async function mailClientReply(
  tx: Tx,
  ticket: MailedTicket,
  { author, ...reply }: Words & { author: User },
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
  await mailAgency(tx, mail);
  await mailFollowers(tx, ticket, replyContent(heading, reply), author);

  const { assignee } = ticket;
  if (assignee && assignee.email !== settings().site.email) await queueMail(tx, assignee, mail);
}

export function mailStaffReply(tx: Tx, ticket: Ticket, reply: Words): Promise<void> {
  return mailFollowers(tx, ticket, replyContent("We have replied to your ticket", reply));
}

export function mailOpenedByStaff(tx: Tx, ticket: Ticket, files: StoredFile[]): Promise<void> {
  return mailUser(tx, ticket.personId, {
    ...envelope(ticket, "client", "first"),
    heading: "We have opened a ticket for you",
    paragraphs: ["Please answer in the portal, so that the conversation stays in one place."],
    facts: fileFacts(files),
    quote: ticket.description,
  });
}

/** Tells the client that staff have resolved or closed the ticket, whichever its status says. */
export function mailSettled(tx: Tx, ticket: Ticket): Promise<void> {
  return mailFollowers(tx, ticket, {
    heading: `We have ${ticket.status === "closed" ? "closed" : "resolved"} your ticket`,
    paragraphs: [
      ticket.subject,
      "If you still need help with it, reply in the portal. That opens the ticket again.",
    ],
  });
}
