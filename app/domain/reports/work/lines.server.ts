import { db, type Prisma, type WorkKind } from "~/platform/db/client.server";
import { can } from "../../access/permissions";
import type { Principal } from "../../access/principal";
import { CLIENT_COLUMNS, type ClientLabel, labelClient } from "../../accounts/client-label";
import { fullName } from "../../basics/format";
import { type Paged, paginate } from "../../basics/paging";
import { accountFor, WORK } from "../../work/accounted.server";
import { isDated, lockOn } from "../../work/entry.server";
import { type Accounted, NOTHING_ACCOUNTED } from "../../work/fates";
import { mayChangeWorkOf } from "../../work/rules.server";

/** A piece of work, as the panel lists it. */
export interface WorkLine {
  id: string;
  date: string;
  client: ClientLabel;
  project: string | null;
  service: string;
  staff: string | null;
  note: string | null;
  minutes: number;
  accounted: Accounted;
  kind: WorkKind;
  isTest: boolean;
  isNoShow: boolean;
  ticketId: string | null;
  canChange: boolean;
  canResume: boolean;
  isLocked: boolean;
}

const NAME = { select: { firstName: true, lastName: true } };

export const WORK_PARTS = {
  client: { select: { ...CLIENT_COLUMNS.select, closedAt: true } },
  project: { select: { name: true } },
  staff: NAME,
} satisfies Prisma.ConsultingSessionInclude;

type WorkRow = Prisma.ConsultingSessionGetPayload<{ include: typeof WORK_PARTS }>;

export async function asWorkLines(actor: Principal, rows: WorkRow[]): Promise<WorkLine[]> {
  const accounts = await accountFor(db, rows);
  return rows.filter(isDated).map((session) => {
    const { id, service, note, kind, isTest, isNoShow, staffId, staff, client } = session;
    const accounted = accounts.get(id) ?? NOTHING_ACCOUNTED;
    const isLocked = lockOn({ session, accounted }) !== null;
    return {
      id,
      service,
      note,
      kind,
      isTest,
      isNoShow,
      accounted,
      isLocked,
      date: session.workedOn,
      minutes: session.usedMinutes,
      client: labelClient(client),
      project: session.project?.name ?? null,
      staff: staff && fullName(staff),
      ticketId: can(actor, "tickets.handle") ? session.ticketId : null,
      canChange: !isLocked && mayChangeWorkOf(actor, staffId),
      canResume: staffId === actor.id && can(actor, "work.log") && !client.closedAt,
    };
  });
}

export async function pageOfWork(
  actor: Principal,
  query: {
    where: Prisma.ConsultingSessionWhereInput;
    orderBy: Prisma.ConsultingSessionOrderByWithRelationInput[];
  },
  page: number,
): Promise<Paged<WorkLine>> {
  const where = { ...WORK, ...query.where };
  return paginate(page, await db.consultingSession.count({ where }), async (window) => {
    const rows = await db.consultingSession.findMany({
      ...query,
      ...window,
      where,
      include: WORK_PARTS,
    });
    return asWorkLines(actor, rows);
  });
}
