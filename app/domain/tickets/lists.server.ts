import {
  db,
  type Prisma,
  type TicketPriority,
  type TicketStatus,
} from "~/platform/db/client.server";
import { type Paged, paginate } from "../paging";
import { everyWordIn, personPlaces, searchWords } from "../search";

const MANY_CLIENTS = 100;

const SUMMARY = {
  id: true,
  subject: true,
  service: true,
  status: true,
  priority: true,
  awaitsStaff: true,
  createdAt: true,
  updatedAt: true,
} satisfies Prisma.TicketSelect;

const STAFF_SUMMARY = {
  ...SUMMARY,
  user: { select: { firstName: true, lastName: true, email: true } },
} satisfies Prisma.TicketSelect;

export type TicketSummary = Prisma.TicketGetPayload<{ select: typeof SUMMARY }>;
export type StaffTicketSummary = Prisma.TicketGetPayload<{ select: typeof STAFF_SUMMARY }>;

export async function listClientTickets(
  userId: string,
  page: number,
): Promise<Paged<TicketSummary>> {
  const where = { userId };
  return paginate(page, await db.ticket.count({ where }), (window) =>
    db.ticket.findMany({ where, select: SUMMARY, orderBy: { updatedAt: "desc" }, ...window }),
  );
}

interface TicketFilters {
  search: string;
  status?: TicketStatus;
  priority?: TicketPriority;
  awaitsStaff?: boolean;
  assigneeId?: string;
  page: number;
}

/** Finding the clients first saves joining every ticket to its client, unless there are many. */
async function byClient(word: string): Promise<Prisma.TicketWhereInput> {
  const where = everyWordIn(word, personPlaces);
  const clients = await db.user.findMany({ where, select: { id: true }, take: MANY_CLIENTS });
  if (clients.length === MANY_CLIENTS) return { user: where };
  return { userId: { in: clients.map(({ id }) => id) } };
}

async function matching(word: string): Promise<Prisma.TicketWhereInput> {
  const inSubject = everyWordIn(word, (subject) => [{ subject }]);
  const reference = /^#([\da-f]{6})$/i.exec(word)?.[1];
  return { OR: [inSubject, reference ? { id: { endsWith: reference } } : await byClient(word)] };
}

export async function listTickets(filters: TicketFilters): Promise<Paged<StaffTicketSummary>> {
  const { search, page, ...exact } = filters;
  const where = { ...exact, AND: await Promise.all(searchWords(search).map(matching)) };
  return paginate(page, await db.ticket.count({ where }), (window) =>
    db.ticket.findMany({ where, select: STAFF_SUMMARY, orderBy: { createdAt: "desc" }, ...window }),
  );
}

export function countWaitingTickets(): Promise<number> {
  return db.ticket.count({ where: { awaitsStaff: true } });
}
