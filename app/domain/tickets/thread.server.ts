import {
  db,
  type Prisma,
  type Ticket,
  type TicketNote,
  type User,
} from "~/platform/db/client.server";
import type { Person, Principal } from "../access/principal";
import { authorize, scopeOf } from "../access/scope";
import { found } from "../basics/errors";
import { fullName } from "../basics/format";
import { type Paged, paginate } from "../basics/paging";
import { type Balance, balancesOf } from "../ledger/balance.server";
import type { StoredFile } from "./attachments.server";
import { assignableStaff, TICKET_HANDLERS } from "./handlers.server";
import { type MailOrigin, ORIGIN, originOf } from "./mail-origin.server";
import { withServiceName } from "./services.server";
import { markRead } from "./unread.server";

export interface Post {
  id: string;
  author: string;
  isStaffReply: boolean;
  text: string;
  createdAt: Date;
  files: StoredFile[];
  /** Null unless it came by mail. */
  mail: MailOrigin | null;
}

/** All that a client may see of a ticket. */
export interface Thread extends Pick<Ticket, "id" | "subject" | "service" | "status" | "priority"> {
  serviceName: string;
  opening: Post;
  /** Page 1 holds the latest replies. Each page reads from old to new. */
  replies: Paged<Post>;
}

export interface StaffView {
  thread: Thread;
  awaitsStaff: boolean;
  assigneeId: string | null;
  client: { id: string; name: string; email: string; company: string | null };
  balances: Balance[];
  notes: Omit<TicketNote, "ticketId">[];
  staff: { value: string; label: string }[];
}

const FILE = { id: true, fileName: true, contentType: true, sizeBytes: true } as const;
const NAME = { firstName: true, lastName: true } as const;
const OPENING = {
  person: { select: { ...NAME, email: true, company: true, client: { select: { name: true } } } },
  attachments: { where: { messageId: null }, select: FILE },
  mails: { where: { status: "ticket" }, select: ORIGIN },
} satisfies Prisma.TicketInclude;

type OpenedTicket = Prisma.TicketGetPayload<{ include: typeof OPENING }>;

async function findTicket(actor: Principal, id: string): Promise<OpenedTicket> {
  const where = { id, ...scopeOf(actor, "tickets.use") };
  return found(await db.ticket.findUnique({ where, include: OPENING }), "ticket");
}

function authorOf(message: {
  author: Pick<User, "firstName" | "lastName"> | null;
  isStaffReply: boolean;
  mail: { senderName: string } | null;
}): string {
  if (message.author) return fullName(message.author);
  return message.isStaffReply ? "Support" : message.mail?.senderName || "Guest";
}

async function repliesTo(actor: Principal, ticketId: string, page: number): Promise<Paged<Post>> {
  const where = { ticketId };
  return paginate(page, await db.ticketMessage.count({ where }), async (window) => {
    const messages = await db.ticketMessage.findMany({
      where,
      include: {
        author: { select: NAME },
        attachments: { select: FILE },
        mail: { select: ORIGIN },
      },
      orderBy: [{ createdAt: "desc" }, { id: "desc" }],
      ...window,
    });
    return messages.toReversed().map((message) => ({
      id: message.id,
      author: authorOf(message),
      isStaffReply: message.isStaffReply,
      text: message.message,
      createdAt: message.createdAt,
      files: message.attachments,
      mail: originOf(actor, message.mail, message),
    }));
  });
}

async function openerOf({ openedById: id, person }: OpenedTicket): Promise<string> {
  const author = id ? await db.user.findUnique({ where: { id }, select: NAME }) : person;
  return author ? fullName(author) : "Support";
}

async function threadOf(actor: Principal, ticket: OpenedTicket, page: number): Promise<Thread> {
  const { id, subject, service, status, priority } = ticket;
  const opening: Post = {
    id,
    author: await openerOf(ticket),
    isStaffReply: ticket.openedById !== null,
    text: ticket.description,
    createdAt: ticket.createdAt,
    files: ticket.attachments,
    mail: originOf(actor, ticket.mails[0], { isStaffReply: false }),
  };
  const replies = await repliesTo(actor, id, page);
  return withServiceName({ id, subject, service, status, priority, opening, replies });
}

/** Seeing the page with the latest replies marks them as read. */
export async function clientThread(actor: Person, ticketId: string, page = 1): Promise<Thread> {
  const ticket = await findTicket(actor, ticketId);
  const thread = await threadOf(actor, ticket, page);
  if (ticket.hasUnreadReply && thread.replies.page === 1) await markRead(actor, ticket);
  return thread;
}

export async function staffView(actor: Principal, ticketId: string, page = 1): Promise<StaffView> {
  authorize(actor, "tickets.handle");
  const ticket = await findTicket(actor, ticketId);
  const { person, awaitsStaff } = ticket;
  const staff = await assignableStaff();
  return {
    thread: await threadOf(actor, ticket, page),
    awaitsStaff,
    // An assignee who is no longer an admin counts as nobody.
    assigneeId: staff.find(({ value }) => value === ticket.assigneeId)?.value ?? null,
    client: {
      id: ticket.clientId,
      name: fullName(person),
      email: person.email,
      company: person.client.name ?? person.company,
    },
    balances: await balancesOf(db, ticket.clientId),
    notes: await db.ticketNote.findMany({
      where: { ticketId },
      omit: { ticketId: true },
      orderBy: { createdAt: "asc" },
    }),
    staff,
  };
}

export async function ticketSubject(actor: Principal, ticketId: string): Promise<string> {
  authorize(actor, "tickets.handle");
  const ticket = await db.ticket.findUnique({ where: { id: ticketId }, select: { subject: true } });
  return found(ticket, "ticket").subject;
}

/** What the client's update form would show now. */
export async function savedForClient(
  actor: Person,
  ticketId: string,
): Promise<Pick<Ticket, "status" | "priority">> {
  const { status, priority } = await findTicket(actor, ticketId);
  return { status, priority };
}

/** What staff's update form would show now. */
export async function savedForStaff(
  actor: Principal,
  ticketId: string,
): Promise<Pick<Ticket, "status" | "priority"> & { assigneeId: string }> {
  authorize(actor, "tickets.handle");
  const ticket = await db.ticket.findUnique({
    where: { id: ticketId },
    select: {
      status: true,
      priority: true,
      assignee: { where: TICKET_HANDLERS, select: { id: true } },
    },
  });
  const { assignee, ...handling } = found(ticket, "ticket");
  return { ...handling, assigneeId: assignee?.id ?? "" };
}
