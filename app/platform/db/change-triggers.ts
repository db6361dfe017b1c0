/**
 * The triggers that keep `RecordChange`, from which the API tells what has changed. Whatever a
 * record of the API shows, or its place in a list depends on, must be watched here.
 */

/** Clients have two, so that a role without money cannot tell when one of them has paid. */
export const CHANGE_LISTS = [
  "clients",
  "clients_with_money",
  "time",
  "invoices",
  "payments",
  "tickets",
  "replies",
  "leads",
  // No list of the API. It remembers which orders were quotes, even once they are deleted.
  "quotes",
] as const;

export type ChangeList = (typeof CHANGE_LISTS)[number];

type Change = "added" | "changed" | "removed";

interface Watch {
  table: string;
  columns: string;
  lists: ChangeList[];
  /** Selects as `id` the records that show the row, which it calls `ROW`. */
  records: string;
  /** Leaves out the rows that no record shows. */
  when?: string;
  /** Where the other kinds of change cannot happen, or are seen by another watch. */
  only?: Change;
}

const CLIENTS: ChangeList[] = ["clients", "clients_with_money"];

function named(column: string): string {
  return `SELECT ROW."${column}" AS id`;
}

function rowsOf(table: string, column: string, equals = "id"): string {
  return `SELECT id FROM "${table}" WHERE "${column}" = ROW."${equals}"`;
}

function through(table: string, column: string, link: string): string {
  return `SELECT "${column}" AS id FROM "${table}" WHERE "${table}".id = ROW."${link}"`;
}

/** A member of staff's own client is listed once it has been used. */
function firstUse(table: string): Watch {
  const records = `SELECT clientId AS id FROM "User" WHERE clientId = ROW.clientId AND staffRole IS NOT NULL`;
  return { table, columns: "clientId", lists: CLIENTS, records };
}

const WATCHES: Record<string, Watch> = {
  client: { table: "Client", columns: "name notes closedAt", lists: CLIENTS, records: named("id") },
  client_person: {
    table: "User",
    columns:
      "clientId email firstName lastName phone company clientRole staffRole isDisabled anonymisedAt",
    lists: CLIENTS,
    records: named("clientId"),
  },
  client_lot: {
    table: "Lot",
    columns:
      "clientId service isTest totalMinutes usedMinutes reservedMinutes expiresAt frozenAt voidedAt",
    lists: CLIENTS,
    records: named("clientId"),
  },
  client_first_order: firstUse("Order"),
  client_first_session: firstUse("ConsultingSession"),
  client_first_ticket: firstUse("Ticket"),
  client_billing: {
    table: "Client",
    columns: "billingName billingAddress billingTaxId termsDays",
    lists: ["clients_with_money"],
    records: named("id"),
    only: "changed",
  },
  client_debt: {
    table: "Order",
    columns: "clientId status method outstandingCents isTest",
    lists: ["clients_with_money"],
    records: named("clientId"),
    when: "ROW.status = 'open'",
  },
  client_bank_payment: {
    table: "PaymentAttempt",
    columns: "status",
    lists: ["clients_with_money"],
    records: through("Order", "clientId", "orderId"),
    when: "ROW.status = 'processing'",
  },

  work: {
    table: "ConsultingSession",
    columns:
      "status clientId personId staffId projectId ticketId service kind workedOn usedMinutes note billing orderId isTest archivedAt",
    lists: ["time"],
    records: named("id"),
    when: "ROW.status = 'completed'",
  },
  work_entry: {
    table: "LedgerEntry",
    columns: "usedDelta",
    lists: ["time"],
    records: named("sessionId"),
    when: "ROW.usedDelta <> 0",
    only: "added",
  },
  work_part: {
    table: "UncoveredWork",
    columns: "sessionId fate minutes",
    lists: ["time"],
    records: named("sessionId"),
  },
  // Not its payment, whose moment a consultant would read from `changedAt`.
  work_bill_cancelled: {
    table: "Order",
    columns: "status",
    lists: ["time"],
    records: rowsOf("ConsultingSession", "orderId"),
    when: "ROW.origin = 'session' AND ROW.status = 'cancelled'",
    only: "changed",
  },
  work_bill_price: {
    table: "Order",
    columns: "priceCents",
    lists: ["time"],
    records: rowsOf("ConsultingSession", "orderId"),
    when: "ROW.origin = 'session'",
    only: "changed",
  },
  work_credit: {
    table: "Credit",
    columns: "reversedAt",
    lists: ["time"],
    records: `${rowsOf("ConsultingSession", "orderId", "orderId")} AND billing = 'afterwards'`,
  },
  work_staff: {
    table: "User",
    columns: "firstName lastName",
    lists: ["time"],
    records: `${rowsOf("ConsultingSession", "staffId")} AND +status = 'completed'`,
    only: "changed",
  },
  work_project: {
    table: "Project",
    columns: "name",
    lists: ["time"],
    records: rowsOf("ConsultingSession", "projectId"),
    only: "changed",
  },

  invoice: {
    table: "Order",
    columns:
      "clientId status priceCents taxCents outstandingCents currency isTest paidAt dueOn poNumber note",
    lists: ["invoices"],
    records: named("id"),
  },
  invoice_line: {
    table: "OrderLine",
    columns:
      "position kind service description minutes quantity unitPriceCents discountCode discountCents netCents taxRateId",
    lists: ["invoices"],
    records: named("orderId"),
  },
  invoice_number: {
    table: "BillingDocument",
    columns: "series number prefix",
    lists: ["invoices"],
    records: named("orderId"),
    when: "ROW.kind = 'invoice'",
  },
  quote: { table: "Quote", columns: "orderId", lists: ["quotes"], records: named("orderId") },
  invoice_payment: {
    table: "Payment",
    columns: "orderId amountCents settlesOrder",
    lists: ["invoices"],
    records: named("orderId"),
  },
  invoice_refund: {
    table: "Refund",
    columns: "amountCents appliedAt reversedAt",
    lists: ["invoices"],
    records: through("Payment", "orderId", "paymentId"),
  },
  invoice_credit: {
    table: "Credit",
    columns: "totalCents reversedAt",
    lists: ["invoices"],
    records: named("orderId"),
  },

  payment: {
    table: "Payment",
    columns:
      "orderId method amountCents taxCents currency reference settlesOrder isTest receivedAt undoneAt",
    lists: ["payments"],
    records: named("id"),
  },
  payment_order: {
    table: "Order",
    columns: "clientId",
    lists: ["payments"],
    records: rowsOf("Payment", "orderId"),
    only: "changed",
  },
  payment_refund: {
    table: "Refund",
    columns: "amountCents appliedAt reversedAt",
    lists: ["payments"],
    records: named("paymentId"),
  },
  payment_tax: {
    table: "TaxCorrection",
    columns: "taxCents",
    lists: ["payments"],
    records: named("paymentId"),
  },

  ticket: {
    table: "Ticket",
    columns: "clientId personId assigneeId subject description service priority status awaitsStaff",
    lists: ["tickets"],
    records: named("id"),
  },
  ticket_reply: {
    table: "TicketMessage",
    columns: "ticketId message",
    lists: ["tickets"],
    records: named("ticketId"),
  },
  reply: {
    table: "TicketMessage",
    columns: "ticketId authorId message",
    lists: ["replies"],
    records: named("id"),
  },
  lead: {
    table: "Lead",
    columns:
      "firstName lastName email phone company serviceCategory specificService message sourcePath campaign campaignSource campaignMedium status notes clientId",
    lists: ["leads"],
    records: named("id"),
  },
};

/** The machine's clock, or just after the list's last change if that is later. */
export function nextStampSql(list: ChangeList): string {
  return `max(
        CAST(round((julianday('now') - 2440587.5) * 86400000) AS INTEGER) * 1000,
        coalesce((SELECT max(stamp) FROM "RecordChange" WHERE list = '${list}'), 0) + 1)`;
}

type Row = "NEW" | "OLD";

function trigger(change: string, watch: Watch, rows: Row[], conditions: string[] = []): string {
  const forRows = (sql: string): string[] => rows.map((row) => sql.replaceAll("ROW.", `${row}.`));
  const all = watch.when ? [...conditions, forRows(watch.when).join(" OR ")] : conditions;
  const when = all.length > 0 ? `WHEN (${all.join(") AND (")})` : "";
  // An upsert, since the statement that fires a trigger can overrule its OR REPLACE.
  const statements = watch.lists.map(
    (list) => `
      INSERT INTO "RecordChange" SELECT '${list}', id, ${nextStampSql(list)}
      FROM (${forRows(watch.records).join(" UNION ALL ")}) WHERE id IS NOT NULL
      ON CONFLICT DO UPDATE SET stamp = excluded.stamp;`,
  );
  return `
    AFTER ${change} ON "${watch.table}" ${when}
    BEGIN${statements.join("")}
    END`;
}

function triggersOf([name, watch]: [string, Watch]): [name: string, body: string][] {
  const columns = watch.columns.split(" ").map((column) => `"${column}"`);
  const differs = columns.map((column) => `NEW.${column} IS NOT OLD.${column}`).join(" OR ");
  const update = `UPDATE OF ${columns.join(", ")}`;
  const bodies: Record<Change, string> = {
    added: trigger("INSERT", watch, ["NEW"]),
    changed: trigger(update, watch, ["OLD", "NEW"], [differs]),
    removed: trigger("DELETE", watch, ["OLD"]),
  };
  return Object.entries(bodies)
    .filter(([change]) => !watch.only || change === watch.only)
    .map(([change, body]) => [`watch_${name}_${change}`, body]);
}

export const CHANGE_TRIGGERS: Record<string, string> = Object.fromEntries(
  Object.entries(WATCHES).flatMap(triggersOf),
);
