import {
  db,
  type Prisma,
  type TicketPriority,
  type TicketStatus,
} from "~/platform/db/client.server";
import type { Person, Principal } from "../access/principal";
import { authorize, scopeOf } from "../access/scope";
import { fullName } from "../basics/format";
import { countLimit, type Paged, paginate } from "../basics/paging";
import { shortlistWithClients } from "../search/shortlist.server";
import { everyWordIn, personPlaces } from "../search/words";
import { isPresent } from "./audience.server";
import { withServiceName } from "./services.server";

const SUMMARY = {
  id: true,
  subject: true,
  service: true,
  status: true,
  priority: true,
  awaitsStaff: true,
  hasUnreadReply: true,
  createdAt: true,
  updatedAt: true,
} satisfies Prisma.TicketSelect;

const STAFF_SUMMARY = {
  ...SUMMARY,
  person: { select: { firstName: true, lastName: true, email: true } },
} satisfies Prisma.TicketSelect;

export type TicketSummary = Prisma.TicketGetPayload<{ select: typeof SUMMARY }> & {
  serviceName: string;
};
export type StaffTicketSummary = Prisma.TicketGetPayload<{ select: typeof STAFF_SUMMARY }> &
  TicketSummary;

/** `colleague` names who opened it, if that was somebody else. */
export type ClientTicketSummary = TicketSummary & { colleague: string | null };

export async function listClientTickets(
  actor: Person,
  page: number,
): Promise<Paged<ClientTicketSummary>> {
  const where = scopeOf(actor, "tickets.use");
  const select = { ...SUMMARY, person: true };
  return paginate(page, await db.ticket.count({ where }), async (window) => {
    const tickets = await db.ticket.findMany({
      where,
      select,
      orderBy: { updatedAt: "desc" },
      ...window,
    });
    return tickets.map(({ person, ...ticket }) => {
      const isColleagues = person.id !== actor.id;
      return {
        ...withServiceName(ticket),
        hasUnreadReply:
          ticket.hasUnreadReply && !(isColleagues && isPresent(person, actor.clientId)),
        colleague: isColleagues ? fullName(person) : null,
      };
    });
  });
}

interface TicketFilters {
  search: string;
  status?: TicketStatus;
  priority?: TicketPriority;
  awaitsStaff?: boolean;
  assigneeId?: string;
  page: number;
}

/** A ticket's number as a word of its own, with or without "#", as in a mail's pasted subject. */
const REFERENCE = /(?:^|[\s#])([\da-f]{6})(?:$|[\s\].,])/i;

async function matching(search: string): Promise<Prisma.TicketWhereInput> {
  const byWords = {
    ...(await shortlistWithClients("ticket", search)),
    ...everyWordIn<Prisma.TicketWhereInput>(search, (text) => [
      { subject: text },
      { person: { OR: personPlaces(text) } },
    ]),
  };
  // Six such characters may as well be a word, such as "facade", so both readings are searched.
  const reference = REFERENCE.exec(search)?.[1];
  return reference ? { OR: [{ id: { endsWith: reference } }, byWords] } : byWords;
}

export async function listTickets(
  actor: Principal,
  filters: TicketFilters,
): Promise<Paged<StaffTicketSummary>> {
  authorize(actor, "tickets.handle");
  const { search, page, ...exact } = filters;
  const where = { ...exact, ...(await matching(search)) };
  const orderBy = { createdAt: "desc" } as const;
  const total = await db.ticket.count({ where, orderBy, take: countLimit(page) });
  return paginate(page, total, async (window) => {
    const tickets = await db.ticket.findMany({ where, select: STAFF_SUMMARY, orderBy, ...window });
    return tickets.map(withServiceName);
  });
}

export async function countWaitingTickets(actor: Principal): Promise<number> {
  authorize(actor, "tickets.handle");
  return db.ticket.count({ where: { awaitsStaff: true } });
}
