import { now } from "~/platform/clock";
import { transact } from "~/platform/db/client.server";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { recordAudit } from "../../audit/record.server";
import { dateAt } from "../../basics/days";
import { found } from "../../basics/errors";
import { balances } from "./balances.server";
import { ledger, orders, payments, sessions } from "./books.server";
import { type ExportName, EXPORTS, permissionFor } from "./catalog";
import { creditNotes } from "./credit-notes.server";
import { invoices } from "./invoices.server";
import { leads, ticketReplies, tickets, users } from "./people.server";
import type { CsvTable } from "./table.server";
import { time } from "./time.server";

const TABLES: Record<ExportName, CsvTable> = {
  users,
  balances,
  orders,
  invoices,
  "credit-notes": creditNotes,
  payments,
  ledger,
  sessions,
  time,
  tickets,
  "ticket-replies": ticketReplies,
  leads,
};

interface ExportRequest {
  actor: Principal;
  name: string;
  timeZone: string;
}

/** Records who took the data, and returns the file as pieces that are read on demand. */
export async function startExport(
  request: ExportRequest,
): Promise<{ fileName: string; chunks: AsyncGenerator<string> }> {
  const { actor, timeZone } = request;

  const offered = EXPORTS.find(({ name }) => name === request.name);
  const { name, label } = found(offered, "export");
  authorize(actor, permissionFor(name));
  const summary = `Exported the ${label.toLowerCase()}`;
  await transact((tx) => recordAudit(tx, { actor, action: "data.exported", summary }));

  const today = dateAt(now(), timeZone);
  return { fileName: `${name}-${today}.csv`, chunks: TABLES[name](timeZone) };
}
