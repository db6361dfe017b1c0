import { now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { jsonChunks } from "~/platform/json.server";
import { can, type Permission } from "../access/permissions";
import type { Person } from "../access/principal";
import { type Scope, scopeOf } from "../access/scope";
import { readAccountDetails } from "../accounts/profile.server";
import { batchesOf } from "../basics/batches";
import { reasonFor } from "../ledger/reasons";
import { NOT_A_DRAFT } from "../orders/books.server";
import { itemOf } from "../orders/item.server";
import { discountOn } from "../orders/line-discount";
import { REAL_RETAINER } from "../retainers/find.server";
import { NOT_IMPORTED } from "../sessions/imported";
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
async function* readListed<Row>(
  listed: { id: string }[],
  read: (where: { id: { in: string[] } }) => Promise<Row[]>,
): AsyncGenerator<Row> {
  for (const batch of batchesOf(listed, BATCH_SIZE))
    yield* await read({ id: { in: batch.map(({ id }) => id) } });
}

async function* ordersOf(scope: Scope): AsyncGenerator<object> {
  const refunds = { select: fields("kind", "status", "amountCents", "createdAt") };
  const listed = await db.order.findMany({
    where: { ...scope, ...NOT_A_DRAFT },
    orderBy: OLDEST_FIRST,
    select: ID,
  });
  const orders = readListed(listed, (where) =>
    db.order.findMany({
      where,
      orderBy: OLDEST_FIRST,
      select: {
        ...fields("id", "origin", "lines", "priceCents", "taxCents", "outstandingCents"),
        ...fields("status", "poNumber", "note", "createdAt"),
        payments: {
          select: {
            ...fields("method", "amountCents", "currency", "receivedAt", "undoneAt"),
            refunds,
          },
        },
        documents: { select: fields("kind", "series", "number", "buyer", "issuedAt") },
      },
    }),
  );
  for await (const { id, origin, lines, ...order } of orders) {
    const { service, productName, minutes } = itemOf({ origin, lines });
    const items = lines.map((line) => ({
      description: line.description,
      minutes: line.minutes,
      netCents: line.netCents,
    }));
    const discount = discountOn(lines) ?? undefined;
    yield { id, service, productName, minutes, lines: items, discount, ...order };
  }
}

async function* quotesOf(scope: Scope): AsyncGenerator<object> {
  const listed = await db.order.findMany({
    where: { ...scope, quote: { sentAt: { not: null } } },
    orderBy: OLDEST_FIRST,
    select: ID,
  });
  const select = {
    ...fields("series", "number", "content", "sentAt", "expiresOn"),
    ...fields("acceptedAt", "acceptedBy", "declinedAt", "declineReason"),
  };
  yield* readListed(listed, ({ id: orderId }) =>
    db.quote.findMany({ where: { orderId }, orderBy: { orderId: "asc" }, select }),
  );
}

async function* retainersOf(scope: Scope): AsyncGenerator<object> {
  yield* await db.retainer.findMany({
    where: { ...scope, ...REAL_RETAINER },
    orderBy: OLDEST_FIRST,
    select: {
      ...fields("name", "service", "feeCents", "minutes", "overageRateCents", "rolloverMonths"),
      ...fields("rolloverCapMinutes", "poNumber", "startsOn", "pausedFromOn", "endsOn"),
    },
  });
}

async function* savedCardsOf(scope: Scope): AsyncGenerator<object> {
  const select = fields("brand", "lastDigits", "expiryMonth", "consentText", "consentedAt");
  yield* await db.savedCard.findMany({ where: scope, select });
}

async function* hoursOf(actor: Person, scope: Scope): AsyncGenerator<object> {
  const listed = await db.lot.findMany({ where: scope, orderBy: OLDEST_FIRST, select: ID });
  const lots = readListed(listed, (where) =>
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
  for await (const lot of lots) {
    const entries = lot.entries.map((entry) => ({
      ...entry,
      reason: reasonFor(actor, entry.reason),
    }));
    yield { ...lot, entries };
  }
}

async function* sessionsOf(scope: Scope): AsyncGenerator<object> {
  const listed = await db.consultingSession.findMany({
    where: { ...scope, ...NOT_IMPORTED },
    orderBy: OLDEST_FIRST,
    select: ID,
  });
  const select = fields(
    "service",
    "status",
    "minutes",
    "usedMinutes",
    "note",
    "workedOn",
    "startsAt",
    "createdAt",
  );
  const sessions = readListed(listed, (where) =>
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
  yield* readListed(listed, (where) =>
    db.ticketMessage.findMany({ where, orderBy: OLDEST_FIRST, select }),
  );
}

/** The whole text of the mails that the client's side added to a ticket. */
async function* emailsOf(ticketId: string): AsyncGenerator<object> {
  const listed = await db.incomingMail.findMany({
    where: { ticketId, OR: [{ status: "ticket" }, { ticketMessage: { isStaffReply: false } }] },
    orderBy: OLDEST_FIRST,
    select: ID,
  });
  const select = fields("senderAddress", "subject", "text", "wholeText", "createdAt");
  const mails = readListed(listed, (where) =>
    db.incomingMail.findMany({ where, orderBy: OLDEST_FIRST, select }),
  );
  for await (const { text, wholeText, ...mail } of mails)
    yield { ...mail, text: wholeText ?? text };
}

async function* attachmentsOf(ticketId: string): AsyncGenerator<object> {
  yield* await db.attachment.findMany({
    where: { ticketId },
    select: fields("fileName", "sizeBytes"),
  });
}

async function* ticketsOf(scope: Scope): AsyncGenerator<object> {
  const listed = await db.ticket.findMany({ where: scope, orderBy: OLDEST_FIRST, select: ID });
  const select = fields(
    "id",
    "subject",
    "description",
    "service",
    "priority",
    "status",
    "createdAt",
  );
  const tickets = readListed(listed, (where) =>
    db.ticket.findMany({ where, orderBy: OLDEST_FIRST, select }),
  );
  for await (const { id, ...ticket } of tickets) {
    yield {
      ...ticket,
      messages: messagesOf(id),
      attachments: attachmentsOf(id),
      emails: emailsOf(id),
    };
  }
}

/** What the site holds about one user, less the agency's internal notes, as JSON in chunks. */
export async function* userDataJson(actor: Person): AsyncGenerator<string> {
  const part = (permission: Permission, read: (scope: Scope) => AsyncGenerator<object>): object =>
    can(actor, permission) ? read(scopeOf(actor, permission)) : [];
  yield* jsonChunks({
    exportedAt: now(),
    account: await readAccountDetails(actor, actor.id),
    signIns: await db.signIn.findMany({
      where: { userId: actor.id },
      select: fields("userAgent", "address", "createdAt", "lastSeenAt"),
    }),
    orders: part("orders.read", ordersOf),
    quotes: part("quotes.read", quotesOf),
    retainers: part("orders.read", retainersOf),
    savedCards: part("orders.read", savedCardsOf),
    hours: part("hours.read", (scope) => hoursOf(actor, scope)),
    sessions: part("sessions.read", sessionsOf),
    tickets: part("tickets.use", ticketsOf),
  });
}
