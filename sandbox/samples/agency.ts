import Database from "better-sqlite3";
import { FIRST_CALENDAR_ID } from "~/domain/accounts/staff.server";
import { serviceIds } from "~/domain/catalog/store.server";
import { storedDate } from "~/internals/prisma/stored-date";
import { DAY_MS, HOUR_MS, MINUTE_MS, now } from "~/platform/clock";
import { databaseFile } from "~/platform/paths.server";

export interface AgencySize {
  clients: number;
  /** Each brings a payment, a receipt, a lot, two sessions and five ledger entries. */
  orders: number;
  tickets: number;
}

const HISTORY_MS = 3650 * DAY_MS;
const TICKET_SUBJECTS = ["Slow checkout page", "Question about an invoice", "Export to the CRM"];

type Row = Record<string, string | number | boolean | Date | null | object>;
type Insert = (table: string, row: Row) => void;

function inserter(database: Database.Database): Insert {
  const statements = new Map<string, Database.Statement>();
  function stored(value: Row[string]): unknown {
    if (value instanceof Date) return storedDate(value);
    if (typeof value === "boolean") return Number(value);
    return value && typeof value === "object" ? JSON.stringify(value) : value;
  }
  return (table, row) => {
    const columns = Object.keys(row).map((name) => `"${name}"`);
    const sql = `INSERT INTO "${table}" (${columns}) VALUES (${columns.map(() => "?")})`;
    const statement = statements.get(sql) ?? database.prepare(sql);
    statements.set(sql, statement);
    statement.run(Object.values(row).map(stored));
  };
}

/** As long as a real id, and in order of creation as those are. */
export function seededId(kind: string, index: number): string {
  return `${kind}-${String(index).padStart(35 - kind.length, "0")}`;
}

function inTurn(choices: readonly string[], index: number): string {
  return choices[index % choices.length] ?? "";
}

/** The `index`th of `count` instants spread over ten years, ending yesterday. */
function spread(index: number, count: number): Date {
  return new Date(now().getTime() - DAY_MS - Math.round(HISTORY_MS * (1 - (index + 1) / count)));
}

function addClient(insert: Insert, index: number, size: AgencySize): void {
  const createdAt = spread(index, size.clients);
  const id = seededId("user", index);
  insert("Client", { id, createdAt });
  insert("User", {
    id,
    clientId: id,
    email: `client${index}@example.com`,
    firstName: "Client",
    lastName: `Number ${index}`,
    company: `Company ${index}`,
    emailVerifiedAt: createdAt,
    createdAt,
    updatedAt: createdAt,
  });
}

interface Sale {
  clientId: string;
  service: string;
  lotId: string;
  createdAt: Date;
}

function addEntry(insert: Insert, sale: Sale, kind: string, deltas: Row): void {
  const { clientId, lotId, createdAt } = sale;
  const shared = { clientId, actorLabel: "System", createdAt };
  const nothing = { totalDelta: 0, usedDelta: 0, reservedDelta: 0 };
  insert("LedgerEntry", { ...shared, ...nothing, lotId, kind, reason: "Consulting", ...deltas });
  insert("AuditEvent", {
    ...shared,
    action: `ledger.${kind}`,
    summary: "Minutes moved: Consulting",
    subjectId: lotId,
    after: deltas,
  });
}

function addSession(insert: Insert, sale: Sale, id: string, minutes: number): void {
  const { clientId, service, createdAt } = sale;
  const endsAt = new Date(createdAt.getTime() + minutes * MINUTE_MS);
  insert("ConsultingSession", {
    ...{ id, clientId, personId: clientId, calendarId: FIRST_CALENDAR_ID },
    ...{ service, status: "completed", note: "Reviewed the plan" },
    ...{ minutes, usedMinutes: minutes, priceCents: minutes * 250, usedCents: minutes * 250 },
    ...{ createdAt, startsAt: createdAt, endsAt, finishedAt: endsAt },
  });
  insert("Timer", {
    ...{ sessionId: id, state: "stopped", bankedMs: minutes * MINUTE_MS },
    ...{ startedAt: createdAt, stoppedAt: endsAt },
  });
  addEntry(insert, sale, "reserve", { sessionId: id, reservedDelta: minutes });
  addEntry(insert, sale, "use", { sessionId: id, reservedDelta: -minutes, usedDelta: minutes });
}

function addPaidOrder(insert: Insert, sale: Sale, index: number): string {
  const { clientId, service, createdAt } = sale;
  const orderId = seededId("order", index);
  const party = { name: "Client", company: null, address: null, taxId: null, email: "a@b.example" };
  insert("Order", {
    ...{ id: orderId, clientId, personId: clientId, origin: "shop" },
    ...{ priceCents: 30_000, method: "invoice", status: "paid" },
    ...{ createdAt, paidAt: createdAt },
  });
  insert("OrderLine", {
    ...{ id: orderId, orderId, kind: "hours", service, product: "hours-2", description: "2 Hours" },
    ...{ minutes: 120, unitPriceCents: 30_000, netCents: 30_000 },
  });
  const paymentId = seededId("payment", index);
  insert("Payment", {
    ...{ id: paymentId, orderId, method: "invoice", amountCents: 30_000 },
    ...{ settlesOrder: true, receivedAt: createdAt },
  });
  if (index % 50 === 0) {
    insert("Refund", {
      ...{ id: seededId("refund", index), paymentId, kind: "discount", status: "succeeded" },
      ...{ amountCents: 3000, createdAt, appliedAt: createdAt },
    });
  }
  insert("BillingDocument", {
    ...{ id: seededId("receipt", index), orderId, kind: "receipt", series: "R", number: index + 1 },
    ...{ seller: party, buyer: party, issuedAt: createdAt, totalCents: 30_000, currency: "usd" },
    lines: [{ title: "Consulting", detail: "2 Hours", minutes: 120, amountCents: 30_000 }],
  });
  insert("Mail", {
    ...{
      id: seededId("mail", index),
      userId: clientId,
      recipient: party.email,
      subject: "Your receipt",
    },
    content: { heading: "Thank you", paragraphs: ["Your payment has arrived."] },
    ...{ status: "sent", attempts: 1, createdAt, nextAttemptAt: createdAt, sentAt: createdAt },
  });
  return orderId;
}

/** Each client's last order has an hour left; the earlier ones are used up. */
function addSale(insert: Insert, index: number, size: AgencySize): void {
  const round = Math.floor(index / size.clients);
  const sale = {
    clientId: seededId("user", index % size.clients),
    service: inTurn(serviceIds(), index + round),
    lotId: seededId("lot", index),
    createdAt: spread(index, size.orders),
  };
  const { lotId, ...owner } = sale;
  const orderId = addPaidOrder(insert, sale, index);
  insert("Lot", {
    ...{ id: lotId, ...owner, orderId, lineId: orderId },
    ...{ source: "purchase", label: "2 Hours", priceCents: 30_000 },
  });
  addEntry(insert, sale, "purchase", { totalDelta: 120 });
  const minutes = index < size.orders - size.clients ? 60 : 30;
  for (const half of [0, 1])
    addSession(insert, sale, seededId("session", index * 2 + half), minutes);
}

/** The newest fiftieth are still open. Each ticket has two replies, and a lead beside it. */
function addTicket(insert: Insert, index: number, size: AgencySize): void {
  const id = seededId("ticket", index);
  const clientId = seededId("user", index % size.clients);
  const createdAt = spread(index, size.tickets);
  const updatedAt = new Date(createdAt.getTime() + HOUR_MS);
  const isOpen = index >= size.tickets * 0.98;
  const message = "Could you look into this when you have a moment? ".repeat(4);
  insert("Ticket", {
    ...{ id, clientId, personId: clientId, subject: inTurn(TICKET_SUBJECTS, index) },
    ...{ description: message, service: "general-support", createdAt, updatedAt },
    ...{ status: isOpen ? "open" : "resolved", awaitsStaff: isOpen },
  });
  for (const reply of [0, 1]) {
    insert("TicketMessage", {
      ...{ id: seededId("message", index * 2 + reply), ticketId: id, message },
      ...{ authorId: reply ? clientId : null, isStaffReply: !reply, createdAt: updatedAt },
    });
  }
  insert("Lead", {
    ...{ id: seededId("lead", index), firstName: "Lead", lastName: `Number ${index}` },
    ...{ email: `lead${index}@example.com`, phone: "555-0100", serviceCategory: "web-development" },
    ...{ message, status: isOpen ? "new" : "won", createdAt },
  });
}

/**
 * Fills an empty database with ten years of books. It writes rows directly, since the domain
 * operations would take an hour at the benchmark's size; `checkIntegrity` confirms the result.
 */
export function seedAgency(size: AgencySize): void {
  const database = new Database(databaseFile());
  const insert = inserter(database);
  database.pragma("cache_size = -500000");
  database.transaction(() => {
    for (let index = 0; index < size.clients; index += 1) addClient(insert, index, size);
    for (let index = 0; index < size.orders; index += 1) addSale(insert, index, size);
    for (let index = 0; index < size.tickets; index += 1) addTicket(insert, index, size);
    insert("DocumentCounter", { series: "R", lastNumber: size.orders });
  })();
  database.pragma("wal_checkpoint(TRUNCATE)");
  database.close();
}
