import { now } from "~/platform/clock";
import { db, type Prisma } from "~/platform/db/client.server";
import { countLimit, type Paged, paginate } from "../../basics/paging";
import { NOT_IMPORTED } from "../../sessions/imported";
import type { SessionFilter } from "../../sessions/status";

type Where = Prisma.ConsultingSessionWhereInput;

/** A stretch of the list that one index gives in order, so that nothing sorts the whole table. */
interface Stretch {
  where: Where;
  orderBy: Prisma.ConsultingSessionOrderByWithRelationInput;
}

/** What is next comes first. Only the last stretch grows with the years. */
function stretchesOf(filter: SessionFilter | undefined): [short: Stretch[], long: Stretch] {
  const at = now();
  const underWay: Stretch = { where: { status: "confirmed" }, orderBy: { startsAt: "asc" } };
  const upcoming: Stretch = {
    where: { status: "scheduled", endsAt: { gte: at } },
    orderBy: { startsAt: "asc" },
  };
  const missed: Stretch = {
    where: { status: "scheduled", endsAt: { lt: at } },
    orderBy: { startsAt: "desc" },
  };
  const pending: Stretch = {
    where: { status: "pending", archivedAt: null },
    orderBy: { createdAt: "desc" },
  };
  const finished = (status?: "completed" | "cancelled"): Stretch => ({
    where: { status, archivedAt: null, finishedAt: { not: null } },
    orderBy: { finishedAt: "desc" },
  });

  switch (filter) {
    case undefined:
      return [[underWay, upcoming, missed, pending], finished()];
    case "scheduled":
      return [[upcoming], missed];
    case "missed":
      return [[], missed];
    case "pending":
      return [[], pending];
    case "deleted":
      return [
        [],
        { where: { archivedAt: { lte: at }, ...NOT_IMPORTED }, orderBy: { archivedAt: "desc" } },
      ];
    default:
      return [[], finished(filter)];
  }
}

async function idsOf(query: Stretch & { skip?: number; take: number }): Promise<string[]> {
  const sessions = await db.consultingSession.findMany({ ...query, select: { id: true } });
  return sessions.map(({ id }) => id);
}

/** The ids on one page of the admin's sessions, among those that `matching` finds. */
export async function pageOfSessionIds(query: {
  matching: Where;
  filter?: SessionFilter;
  page: number;
}): Promise<Paged<string>> {
  const { matching, filter, page } = query;
  const narrowed = ({ where, orderBy }: Stretch): Stretch => ({
    where: { ...matching, ...where },
    orderBy,
  });
  const [short, long] = stretchesOf(filter);
  const limit = countLimit(page);

  const lists = await Promise.all(short.map((part) => idsOf({ ...narrowed(part), take: limit })));
  const leading = lists.flat();
  const rest = await db.consultingSession.count({ ...narrowed(long), take: limit });
  return paginate(page, Math.min(limit, leading.length + rest), async ({ skip, take }) => {
    const first = leading.slice(skip, skip + take);
    const window = { skip: Math.max(0, skip - leading.length), take: take - first.length };
    return [...first, ...(await idsOf({ ...narrowed(long), ...window }))];
  });
}
