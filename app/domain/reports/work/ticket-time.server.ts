import { db } from "~/platform/db/client.server";
import { isAgency, type Principal } from "../../access/principal";
import { scopeOf } from "../../access/scope";
import { WORK } from "../../work/accounted.server";
import { asWorkLines, WORK_PARTS, type WorkLine } from "./lines.server";

export interface TicketTime {
  minutes: number;
  /** The latest few, for staff alone. */
  entries: WorkLine[];
}

const SHOWN = 5;

export async function timeOnTicket(actor: Principal, ticketId: string): Promise<TicketTime> {
  const where = { ...WORK, ticketId, ticket: scopeOf(actor, "tickets.use") };
  const { _sum } = await db.consultingSession.aggregate({ where, _sum: { usedMinutes: true } });
  const minutes = _sum.usedMinutes ?? 0;
  if (minutes === 0 || !isAgency(actor)) return { minutes, entries: [] };

  const rows = await db.consultingSession.findMany({
    where,
    include: WORK_PARTS,
    orderBy: { workedOn: "desc" },
    take: SHOWN,
  });
  return { minutes, entries: await asWorkLines(actor, rows) };
}
