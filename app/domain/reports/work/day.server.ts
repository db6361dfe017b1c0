import { db } from "~/platform/db/client.server";
import type { Principal } from "../../access/principal";
import type { Paged } from "../../basics/paging";
import { WORK } from "../../work/accounted.server";
import { rowName } from "../../work/grid";
import { asWorkLines, pageOfWork, WORK_PARTS, type WorkLine } from "./lines.server";
import { deskTimersOf, type ShownTimer } from "./timers.server";
import type { Timesheet } from "./timesheet.server";

const RECENT_SHOWN = 4;
const RECENT_READ = 30;

export interface WorkDay {
  entries: Paged<WorkLine>;
  /** What the viewer did on earlier days, to go on with. */
  recent: WorkLine[];
  /** Somebody else's, since the viewer's own are in the panel's frame. */
  timers: ShownTimer[];
}

async function recentWork(actor: Principal, staffId: string, before: string): Promise<WorkLine[]> {
  const rows = await db.consultingSession.findMany({
    where: { ...WORK, staffId, kind: "desk", workedOn: { lt: before }, client: { closedAt: null } },
    orderBy: { workedOn: "desc" },
    include: WORK_PARTS,
    take: RECENT_READ,
  });
  const distinct = rows.filter(
    (row, index) => rows.findIndex((other) => rowName(other) === rowName(row)) === index,
  );
  return asWorkLines(actor, distinct.slice(0, RECENT_SHOWN));
}

export async function dayOfWork(
  actor: Principal,
  { staffId, date }: Timesheet,
  page: number,
): Promise<WorkDay> {
  const where = { staffId: staffId ?? undefined, workedOn: date };
  const isOwn = staffId !== null && staffId === actor.id;
  return {
    entries: await pageOfWork(
      actor,
      { where, orderBy: [{ finishedAt: "desc" }, { id: "desc" }] },
      page,
    ),
    recent: isOwn ? await recentWork(actor, staffId, date) : [],
    timers: isOwn ? [] : await deskTimersOf(actor, staffId),
  };
}
