import { db, type Prisma } from "~/platform/db/client.server";
import { can } from "../../access/permissions";
import { isAgency, type Principal } from "../../access/principal";
import { authorize, scopeWithin } from "../../access/scope";
import { CLIENT_COLUMNS, labelClient } from "../../accounts/client-label";
import { fullName } from "../../basics/format";
import { sum } from "../../basics/numbers";
import { type Paged, paginate } from "../../basics/paging";
import { idsOf, nameAmong } from "../../catalog/services";
import { isDated } from "../../work/entry.server";
import { worthOfParts } from "../../work/settle.server";
import {
  type Unbilled,
  UNBILLED_FIGURES,
  UNBILLED_SQL,
  unbilledOf,
  unbilledPartsSql,
} from "../../work/unbilled.server";
import { WORK_PARTS } from "./lines.server";

export interface ShownUnbilled extends Omit<Unbilled, "worthCents"> {
  /** Null for a role that sees no money. */
  worthCents: number | null;
}

function shownTo(actor: Principal, { minutes, since, worthCents }: Unbilled): ShownUnbilled {
  return { minutes, since, worthCents: can(actor, "orders.read") ? worthCents : null };
}

export async function unbilledFor(actor: Principal, clientId: string): Promise<ShownUnbilled> {
  scopeWithin(actor, "hours.read", clientId);
  return shownTo(actor, await unbilledOf(db, clientId, { withDrafts: !isAgency(actor) }));
}

export interface UnbilledClient extends ShownUnbilled {
  id: string;
  name: string;
}

export interface UnbilledList {
  total: ShownUnbilled;
  clients: Paged<UnbilledClient>;
}

/** The client who has waited longest for a bill comes first. */
export async function unbilledByClient(actor: Principal, page: number): Promise<UnbilledList> {
  authorize(actor, "sessions.read");
  const [total] = await db.$queryRaw<[Unbilled & { clients: bigint }]>`
    SELECT ${UNBILLED_FIGURES}, count(DISTINCT session.clientId) AS clients FROM ${UNBILLED_SQL}`;

  const clients = await paginate(page, Number(total.clients), async ({ skip, take }) => {
    const rows = await db.$queryRaw<(Unbilled & { id: string })[]>`
      SELECT session.clientId AS id, ${UNBILLED_FIGURES} FROM ${UNBILLED_SQL}
      GROUP BY session.clientId ORDER BY since, session.clientId LIMIT ${take} OFFSET ${skip}`;
    const named = await db.client.findMany({
      where: { id: { in: idsOf(rows) } },
      ...CLIENT_COLUMNS,
    });
    const labels = named.map(labelClient);
    return rows.map((row) => ({
      id: row.id,
      name: nameAmong(labels, row.id),
      ...shownTo(actor, row),
    }));
  });
  return { total: shownTo(actor, total), clients };
}

export interface UnbilledEntry {
  /** The entry's. */
  id: string;
  date: string;
  service: string;
  project: string | null;
  staff: string | null;
  note: string | null;
  workedMinutes: number;
  minutes: number;
  worthCents: number | null;
}

/** A client's unbilled work, the oldest first, for staff and for the client alike. */
export async function unbilledEntries(
  actor: Principal,
  clientId: string,
  page: number,
): Promise<Paged<UnbilledEntry>> {
  scopeWithin(actor, "hours.read", clientId);
  const waiting: Prisma.UncoveredWorkWhereInput = isAgency(actor)
    ? { fate: "unbilled" }
    : { OR: [{ fate: "unbilled" }, { line: { order: { status: "draft" } } }] };
  const parts = unbilledPartsSql(clientId, !isAgency(actor));
  const [{ total }] = await db.$queryRaw<[{ total: bigint }]>`
    SELECT count(DISTINCT sessionId) AS total FROM (${parts})`;
  return paginate(page, Number(total), async ({ skip, take }) => {
    const listed = await db.$queryRaw<{ id: string }[]>`
      SELECT sessionId AS id FROM (${parts})
      GROUP BY sessionId ORDER BY workedOn, sessionId LIMIT ${take} OFFSET ${skip}`;
    const sessions = await db.consultingSession.findMany({
      where: { id: { in: idsOf(listed) } },
      include: {
        project: WORK_PARTS.project,
        staff: WORK_PARTS.staff,
        uncovered: { where: waiting },
      },
      orderBy: [{ workedOn: "asc" }, { id: "asc" }],
    });
    return sessions
      .filter(isDated)
      .map(({ id, service, note, staff, project, uncovered, ...session }) => ({
        id,
        service,
        note,
        date: session.workedOn,
        project: project?.name ?? null,
        staff: staff && fullName(staff),
        workedMinutes: session.usedMinutes,
        minutes: sum(uncovered.map(({ minutes }) => minutes)),
        worthCents: can(actor, "orders.read") ? worthOfParts(uncovered) : null,
      }));
  });
}
