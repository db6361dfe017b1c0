import { now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { noteForClient } from "../sessions/status";
import { readAccountDetails } from "./profile.server";

// Each part names its fields, so that a column added for staff never leaks into the download.

const OLDEST_FIRST = { createdAt: "asc" } as const;

function fields<const Name extends string>(...names: Name[]): Record<Name, true> {
  return Object.fromEntries(names.map((name) => [name, true])) as Record<Name, true>;
}

function ordersOf(userId: string): Promise<object[]> {
  const refunds = { select: fields("kind", "status", "amountCents", "createdAt") };
  return db.order.findMany({
    where: { userId },
    orderBy: OLDEST_FIRST,
    select: {
      ...fields("id", "service", "productName", "minutes", "priceCents", "status", "createdAt"),
      payments: {
        select: { ...fields("method", "amountCents", "currency", "receivedAt"), refunds },
      },
      documents: { select: fields("kind", "series", "number", "buyer", "issuedAt") },
    },
  });
}

function hoursOf(userId: string): Promise<object[]> {
  return db.lot.findMany({
    where: { userId },
    orderBy: OLDEST_FIRST,
    select: {
      ...fields("service", "label", "totalMinutes", "usedMinutes", "reservedMinutes", "expiresAt"),
      entries: {
        orderBy: { id: "asc" },
        select: fields("kind", "totalDelta", "usedDelta", "reservedDelta", "reason", "createdAt"),
      },
    },
  });
}

async function sessionsOf(userId: string): Promise<object[]> {
  const sessions = await db.consultingSession.findMany({
    where: { userId },
    orderBy: OLDEST_FIRST,
    select: fields("service", "status", "minutes", "usedMinutes", "note", "startsAt", "createdAt"),
  });
  return sessions.map((session) => ({ ...session, note: noteForClient(session) }));
}

function ticketsOf(userId: string): Promise<object[]> {
  return db.ticket.findMany({
    where: { userId },
    orderBy: OLDEST_FIRST,
    select: {
      ...fields("subject", "description", "service", "priority", "status", "createdAt"),
      messages: { orderBy: OLDEST_FIRST, select: fields("message", "isStaffReply", "createdAt") },
      attachments: { select: fields("fileName", "sizeBytes") },
    },
  });
}

/** What the site holds about one user, less the agency's internal notes. */
export async function collectUserData(userId: string): Promise<object> {
  return {
    exportedAt: now(),
    account: await readAccountDetails(userId),
    signIns: await db.signIn.findMany({
      where: { userId },
      select: fields("userAgent", "address", "createdAt", "lastSeenAt"),
    }),
    orders: await ordersOf(userId),
    hours: await hoursOf(userId),
    sessions: await sessionsOf(userId),
    tickets: await ticketsOf(userId),
  };
}
