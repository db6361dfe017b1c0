import { z } from "zod";
import { db, Prisma } from "~/platform/db/client.server";
import type { ApiKey } from "../../access/principal";
import { replySchema } from "../../tickets/schemas";
import { replyAsStaff } from "../../tickets/write.server";
import { parseInput } from "../input";
import {
  type Creation,
  flag,
  IDENTITY,
  instant,
  type Loaded,
  type Resource,
  text,
  textOrNull,
} from "../resource";

const schema = z.lazy(() =>
  z.object({
    ...IDENTITY,
    ticketId: text,
    authorId: textOrNull.describe("Null for a reply sent with a key, or by a deleted account."),
    isStaffReply: flag,
    message: text,
    createdAt: instant,
  }),
);

async function load(_actor: ApiKey, ids: string[]): Promise<Loaded<typeof schema>[]> {
  const rows = await db.ticketMessage.findMany({ where: { id: { in: ids } } });
  return rows.map(({ id, ticketId, authorId, isStaffReply, message, createdAt }) => ({
    id,
    ticketId,
    authorId,
    isStaffReply,
    message,
    createdAt: createdAt.toISOString(),
  }));
}

export const replies: Resource = {
  name: "Reply",
  noun: "reply",
  permission: "tickets.handle",
  schema,
  changes: () => "replies",
  table: "TicketMessage",
  ownedBy: (ticketId) => Prisma.sql`record.ticketId = ${ticketId}`,
  load,
};

const body = z.lazy(() => z.strictObject({ message: text }));

export const newReply: Creation<typeof body> = {
  name: "NewReply",
  summary: "Reply to a ticket",
  description: 'The client is emailed the reply, and sees it as coming from "Support".',
  permission: "tickets.handle",
  body,
  create: (actor, reply, ticketId) =>
    replyAsStaff({ actor, ticketId, ...parseInput(replySchema, reply) }),
};
