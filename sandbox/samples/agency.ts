import Database from "better-sqlite3";
import { FIRST_CALENDAR_ID } from "~/domain/accounts/staff.server";
import { serviceIds } from "~/domain/catalog/store.server";
import { valueOldLots } from "~/domain/ledger/value-old-lots.server";
import { parseReportPeriod } from "~/domain/reports/month-end/period.server";
import { recordOutcomes } from "~/domain/reports/month-end/time/outcomes.server";
import { businessDate } from "~/domain/settings/books.server";
import { storedDate } from "~/internals/prisma/stored-date";
import { DAY_MS, fromNow, HOUR_MS, MINUTE_MS, now } from "~/platform/clock";
import { databaseFile } from "~/platform/paths.server";

export interface AgencySize {
  clients: number;
  /** Each brings a payment, a receipt, a lot, two sessions and five ledger entries. */
  orders: number;
  tickets: number;
  /** They share the sessions and tickets. With staff, every fourth client is a company too. */
  staff?: Consultant[];
}

export interface Consultant {
  staffId: string;
  calendarId: string;
}

const HISTORY_MS = 3650 * DAY_MS;
const TICKET_SUBJECTS = ["Slow checkout page", "Question about an invoice", "Export to the CRM"];
const LEAD_PAGES = ["/", "/about", "/projects", "/services", "/services/custom-websites", null];
const CAMPAIGNS = ["spring", "summer", "autumn", "winter", null, null, null];
const COMPANY_EVERY = 4;
const COLLEAGUE_ROLES = ["member", "member", "billing"];

type Row = Record<string, string | number | boolean | Date | null | object>;
export type Insert = (table: string, row: Row) => void;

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

function inTurn<Choice>(choices: readonly Choice[], index: number): Choice {
  return choices[index % choices.length] as Choice;
}

/** The `index`th of `count` instants spread over ten years, ending yesterday. */
export function spread(index: number, count: number): Date {
  return new Date(now().getTime() - DAY_MS - Math.round(HISTORY_MS * (1 - (index + 1) / count)));
}

/** A usual agency's sales in a month, rounded down. */
const SALES_LAST_MONTH = 75;

/**
 * When each sale was made. Reports are measured on last month, so that holds as many at any size,
 * and a larger agency's others move to just before it.
 */
function saleTimes(count: number): Date[] {
  const { startsAt, endsAt } = parseReportPeriod({ from: "", to: "" });
  const times = Array.from({ length: count }, (_, index) => spread(index, count));
  const last = times.findLastIndex((time) => time < endsAt);
  const stepMs = (endsAt.getTime() - startsAt.getTime()) / (SALES_LAST_MONTH + 1);
  return times.map((time, index) => {
    if (time < startsAt || index > last) return time;
    const stepsBack = last - index + 1;
    return stepsBack <= SALES_LAST_MONTH
      ? new Date(endsAt.getTime() - stepsBack * stepMs)
      : new Date(startsAt.getTime() - 2 * HOUR_MS - stepsBack);
  });
}

function isCompany(client: number, { staff }: AgencySize): boolean {
  return staff !== undefined && client % COMPANY_EVERY === 0;
}

function colleagueId(client: number, place: number): string {
  return seededId("colleague", client * COLLEAGUE_ROLES.length + place);
}

/** A company has a manager, three colleagues, a usual consultant and a project. */
function addClient(insert: Insert, index: number, size: AgencySize): void {
  const createdAt = spread(index, size.clients);
  const id = seededId("user", index);
  const company = `Company ${index}`;
  const person = {
    ...{ clientId: id, lastName: `Number ${index}`, company },
    ...{ emailVerifiedAt: createdAt, createdAt, updatedAt: createdAt },
  };
  const asCompany = isCompany(index, size) && {
    name: company,
    consultantId: consultantFor(index, size).staffId,
  };
  insert("Client", { id, createdAt, ...asCompany });
  insert("User", { ...person, id, email: `client${index}@example.com`, firstName: "Client" });
  if (!asCompany) return;

  for (const [place, clientRole] of COLLEAGUE_ROLES.entries()) {
    insert("User", {
      ...{ ...person, id: colleagueId(index, place), clientRole },
      ...{ email: `colleague${index}.${place}@example.com`, firstName: "Colleague" },
    });
  }
  insert("Project", { id: seededId("website", index), clientId: id, name: "Website", createdAt });
}

function consultantFor(
  index: number,
  { staff }: AgencySize,
): { staffId: string | null; calendarId: string } {
  return staff ? inTurn(staff, index) : { staffId: null, calendarId: FIRST_CALENDAR_ID };
}

interface Parties {
  clientId: string;
  personId: string;
  projectId: string | null;
  staffId: string | null;
  calendarId: string;
}

/** Of the `index`th sale or ticket. Clients take turns, and so do a company's manager and members. */
function partiesOf(index: number, size: AgencySize): Parties {
  const [client, round] = [index % size.clients, Math.floor(index / size.clients)];
  const clientId = seededId("user", client);
  const alone = { clientId, personId: clientId, projectId: null, ...consultantFor(index, size) };
  if (!isCompany(client, size)) return alone;
  const personId = inTurn([clientId, colleagueId(client, 0), colleagueId(client, 1)], round);
  return { ...alone, personId, projectId: seededId("website", client) };
}

interface Sale extends Parties {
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
  const { clientId, personId, projectId, staffId, calendarId, service, createdAt } = sale;
  const endsAt = new Date(createdAt.getTime() + minutes * MINUTE_MS);
  insert("ConsultingSession", {
    ...{ id, clientId, personId, projectId, staffId, calendarId },
    ...{ service, status: "completed", note: "Reviewed the plan" },
    ...{ minutes, usedMinutes: minutes, priceCents: minutes * 250, usedCents: minutes * 250 },
    ...{
      createdAt,
      startsAt: createdAt,
      endsAt,
      finishedAt: endsAt,
      workedOn: businessDate(endsAt),
    },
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
    insert("Credit", {
      ...{ id: seededId("refund", index), orderId, kind: "discount", createdAt },
      ...{ lineCents: [3000], taxPartCents: [], taxCents: 0, totalCents: 3000 },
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
function addSale(insert: Insert, index: number, size: AgencySize, createdAt: Date): void {
  const round = Math.floor(index / size.clients);
  const sale = {
    ...partiesOf(index, size),
    service: inTurn(serviceIds(), index + round),
    lotId: seededId("lot", index),
    createdAt,
  };
  const { lotId, clientId, service } = sale;
  const orderId = addPaidOrder(insert, sale, index);
  insert("Lot", {
    ...{ id: lotId, clientId, service, createdAt, orderId, lineId: orderId },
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
  const { clientId, personId, staffId } = partiesOf(index, size);
  const createdAt = spread(index, size.tickets);
  const updatedAt = new Date(createdAt.getTime() + HOUR_MS);
  const isOpen = index >= size.tickets * 0.98;
  const message = "Could you look into this when you have a moment? ".repeat(4);
  insert("Ticket", {
    ...{ id, clientId, personId, assigneeId: staffId, subject: inTurn(TICKET_SUBJECTS, index) },
    ...{ description: message, service: "general-support", createdAt, updatedAt },
    ...{ status: isOpen ? "open" : "resolved", awaitsStaff: isOpen },
  });
  for (const reply of [0, 1]) {
    insert("TicketMessage", {
      ...{ id: seededId("message", index * 2 + reply), ticketId: id, message },
      ...{ authorId: reply ? personId : staffId, isStaffReply: !reply, createdAt: updatedAt },
    });
  }
  insert("Lead", {
    ...{ id: seededId("lead", index), firstName: "Lead", lastName: `Number ${index}` },
    ...{ email: `lead${index}@example.com`, phone: "555-0100", serviceCategory: "web-development" },
    ...{ message, status: isOpen ? "new" : "won", createdAt },
    ...{ sourcePath: inTurn(LEAD_PAGES, index), campaign: inTurn(CAMPAIGNS, index) },
  });
}

export function writeRows(write: (insert: Insert) => void): void {
  const database = new Database(databaseFile());
  database.pragma("cache_size = -500000");
  database.transaction(() => write(inserter(database)))();
  database.pragma("wal_checkpoint(TRUNCATE)");
  database.close();
}

/**
 * Fills an empty database with ten years of books. It writes rows directly, since the domain
 * operations would take an hour at the benchmark's size; `checkIntegrity` confirms the result.
 */
export function seedAgency(size: AgencySize): void {
  writeRows((insert) => {
    for (let index = 0; index < size.clients; index += 1) addClient(insert, index, size);
    for (const [index, time] of saleTimes(size.orders).entries())
      addSale(insert, index, size, time);
    for (let index = 0; index < size.tickets; index += 1) addTicket(insert, index, size);
    insert("DocumentCounter", { series: "R", lastNumber: size.orders });
  });
}

/**
 * Adds to a seeded agency an hour a day for each of its first few clients, by its staff in turn and up
 * to today. The last two weeks are unbilled, and the rest was not charged.
 */
export function seedDeskWork(staffIds: string[], size: { clients: number; days: number }): void {
  writeRows((insert) => {
    for (let index = 0; index < size.clients; index += 1) {
      const [clientId, projectId] = [seededId("user", index), seededId("project", index)];
      insert("Project", {
        id: projectId,
        clientId,
        name: "Relaunch",
        budgetMinutes: 6000,
        createdAt: now(),
      });

      for (let day = 0; day < size.days; day += 1) {
        const id = seededId("work", index * size.days + day);
        const createdAt = fromNow(-day * DAY_MS);
        const staffId = inTurn(staffIds, index + day);
        insert("ConsultingSession", {
          ...{ id, clientId, staffId, projectId, kind: "desk", status: "completed" },
          ...{
            service: inTurn(serviceIds(), index),
            minutes: 60,
            usedMinutes: 60,
            priceCents: 0,
            usedCents: 0,
          },
          ...{ createdAt, finishedAt: createdAt, workedOn: businessDate(createdAt) },
        });
        const fate = day < 14 ? "unbilled" : "not_charged";
        insert("UncoveredWork", { id, sessionId: id, fate, minutes: 60, rateCents: 15_000 });
      }
    }
  });
}

/** Fills the reports' journals from seeded rows, as an upgrade does. */
export async function seedJournals(): Promise<void> {
  await valueOldLots();
  await recordOutcomes();
}
