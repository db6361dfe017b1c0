import { now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { jsonChunks } from "~/platform/json.server";
import { readAccountDetails } from "../accounts/profile.server";
import { noteForClient } from "../sessions/status";

// Each part names its fields, so that a column added for staff never leaks into the download.

const OLDEST_FIRST = [{ createdAt: "asc" } as const, { id: "asc" } as const];
const ID = { id: true } as const;
/** Small, since a row can hold 20,000 characters and a batch stays in memory while a reader dawdles. */
const BATCH_SIZE = 20;

function fields<const Name extends string>(...names: Name[]): Record<Name, true> {
  return Object.fromEntries(names.map((name) => [name, true])) as Record<Name, true>;
}

/** Reads the listed rows a few at a time. */
async function* inBatches<Row>(
  listed: { id: string }[],
  read: (where: { id: { in: string[] } }) => Promise<Row[]>,
): AsyncGenerator<Row> {
  for (let start = 0; start < listed.length; start += BATCH_SIZE) {
    const ids = listed.slice(start, start + BATCH_SIZE).map(({ id }) => id);
    yield* await read({ id: { in: ids } });
  }
}

async function* ordersOf(userId: string): AsyncGenerator<object> {
  const refunds = { select: fields("kind", "status", "amountCents", "createdAt") };
  const listed = await db.order.findMany({ where: { userId }, orderBy: OLDEST_FIRST, select: ID });
  yield* inBatches(listed, (where) =>
    db.order.findMany({
      where,
      orderBy: OLDEST_FIRST,
      select: {
        ...fields("id", "service", "productName", "minutes", "priceCents", "status", "createdAt"),
        payments: {
          select: { ...fields("method", "amountCents", "currency", "receivedAt"), refunds },
        },
        documents: { select: fields("kind", "series", "number", "buyer", "issuedAt") },
      },
    }),
  );
}

async function* hoursOf(userId: string): AsyncGenerator<object> {
  const listed = await db.lot.findMany({ where: { userId }, orderBy: OLDEST_FIRST, select: ID });
  yield* inBatches(listed, (where) =>
    db.lot.findMany({
      where,
      orderBy: OLDEST_FIRST,
      select: {
        ...fields(
          "service",
          "label",
          "totalMinutes",
          "usedMinutes",
          "reservedMinutes",
          "expiresAt",
        ),
        entries: {
          orderBy: { id: "asc" },
          select: fields("kind", "totalDelta", "usedDelta", "reservedDelta", "reason", "createdAt"),
        },
      },
    }),
  );
}

async function* sessionsOf(userId: string): AsyncGenerator<object> {
  const listed = await db.consultingSession.findMany({
    where: { userId },
    orderBy: OLDEST_FIRST,
    select: ID,
  });
  const select = fields(
    "service",
    "status",
    "minutes",
    "usedMinutes",
    "note",
    "startsAt",
    "createdAt",
  );
  const sessions = inBatches(listed, (where) =>
    db.consultingSession.findMany({ where, orderBy: OLDEST_FIRST, select }),
  );
  for await (const session of sessions) yield { ...session, note: noteForClient(session) };
}

async function* messagesOf(ticketId: string): AsyncGenerator<object> {
  const listed = await db.ticketMessage.findMany({
    where: { ticketId },
    orderBy: OLDEST_FIRST,
    select: ID,
  });
  const select = fields("message", "isStaffReply", "createdAt");
  yield* inBatches(listed, (where) =>
    db.ticketMessage.findMany({ where, orderBy: OLDEST_FIRST, select }),
  );
}

async function* attachmentsOf(ticketId: string): AsyncGenerator<object> {
  yield* await db.attachment.findMany({
    where: { ticketId },
    select: fields("fileName", "sizeBytes"),
  });
}

async function* ticketsOf(userId: string): AsyncGenerator<object> {
  const listed = await db.ticket.findMany({ where: { userId }, orderBy: OLDEST_FIRST, select: ID });
  const select = fields(
    "id",
    "subject",
    "description",
    "service",
    "priority",
    "status",
    "createdAt",
  );
  const tickets = inBatches(listed, (where) =>
    db.ticket.findMany({ where, orderBy: OLDEST_FIRST, select }),
  );
  for await (const { id, ...ticket } of tickets) {
    yield { ...ticket, messages: messagesOf(id), attachments: attachmentsOf(id) };
  }
}

/** What the site holds about one user, less the agency's internal notes, as JSON in chunks. */
export async function* userDataJson(userId: string): AsyncGenerator<string> {
  yield* jsonChunks({
    exportedAt: now(),
    account: await readAccountDetails(userId),
    signIns: await db.signIn.findMany({
      where: { userId },
      select: fields("userAgent", "address", "createdAt", "lastSeenAt"),
    }),
    orders: ordersOf(userId),
    hours: hoursOf(userId),
    sessions: sessionsOf(userId),
    tickets: ticketsOf(userId),
  });
}
