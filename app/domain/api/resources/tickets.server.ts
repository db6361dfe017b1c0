import { z } from "zod";
import { db, Prisma, TicketPriority, TicketStatus } from "~/platform/db/client.server";
import type { ApiKey } from "../../access/principal";
import { resolveClient } from "../../accounts/client-reference.server";
import { personFor } from "../../accounts/clients.server";
import { DomainError } from "../../basics/errors";
import { openTicketForClient } from "../../tickets/open-for-client.server";
import { newTicketSchema } from "../../tickets/schemas";
import { categoryOf, ticketCategories } from "../../tickets/services.server";
import { ticketReference } from "../../tickets/ticket";
import { CLIENT_REFERENCE, parseInput } from "../input";
import {
  type Creation,
  flag,
  IDENTITY,
  instant,
  type Loaded,
  type Resource,
  text,
  textOrNull,
  whole,
} from "../resource";

const schema = z.lazy(() =>
  z.object({
    ...IDENTITY,
    reference: text.describe("As the pages and mail name it, such as #3F9A1C."),
    clientId: text,
    personId: text.describe("Who opened it, or for whom staff did."),
    assigneeId: textOrNull,
    subject: text,
    description: text,
    service: text,
    priority: z.nativeEnum(TicketPriority),
    status: z.nativeEnum(TicketStatus),
    awaitsStaff: flag,
    replyCount: whole,
    createdAt: instant,
  }),
);

async function load(_actor: ApiKey, ids: string[]): Promise<Loaded<typeof schema>[]> {
  const rows = await db.ticket.findMany({ where: { id: { in: ids } } });
  const counts = await db.ticketMessage.groupBy({
    by: "ticketId",
    where: { ticketId: { in: ids } },
    _count: true,
  });
  return rows.map((ticket) => ({
    id: ticket.id,
    reference: ticketReference(ticket.id),
    clientId: ticket.clientId,
    personId: ticket.personId,
    assigneeId: ticket.assigneeId,
    subject: ticket.subject,
    description: ticket.description,
    service: ticket.service,
    priority: ticket.priority,
    status: ticket.status,
    awaitsStaff: ticket.awaitsStaff,
    replyCount: counts.find(({ ticketId }) => ticketId === ticket.id)?._count ?? 0,
    createdAt: ticket.createdAt.toISOString(),
  }));
}

export const tickets: Resource = {
  name: "Ticket",
  noun: "ticket",
  permission: "tickets.handle",
  schema,
  changes: () => "tickets",
  table: "Ticket",
  ownedBy: (clientId) => Prisma.sql`record.clientId = ${clientId}`,
  load,
};

const body = z.lazy(() =>
  z.strictObject({
    client: text.describe(`${CLIENT_REFERENCE} It is for that person, or the first manager.`),
    subject: text,
    description: text,
    service: text.optional().describe("What it is about: `general-support` by default."),
    priority: z.nativeEnum(TicketPriority).optional().describe("`medium` by default."),
  }),
);

function assertTopic(service: string): void {
  if (categoryOf(service)) return;
  const topics = ticketCategories().flatMap(({ services }) => services.map(({ value }) => value));
  throw new DomainError(`service must be one of ${topics.join(", ")}.`, { field: "service" });
}

export const newTicket: Creation<typeof body> = {
  name: "NewTicket",
  summary: "Open a ticket for a client",
  description: "The agency has the first word, which is emailed to the person whom it is for.",
  permission: "tickets.handle",
  body,
  async create(actor, { client, ...fields }) {
    if (fields.service !== undefined) assertTopic(fields.service);
    const ticket = parseInput(newTicketSchema, fields);
    const chosen = await resolveClient(db, { client: client.trim() });
    const { clientId } = chosen;
    const person = chosen.person ?? (await personFor(db, { clientId, personId: null }));
    if (person.isDisabled) {
      throw new DomainError(`${person.email} cannot sign in, so could not read a ticket.`, {
        field: "client",
      });
    }
    return openTicketForClient({ ...ticket, actor, clientId, personId: person.id });
  },
};
