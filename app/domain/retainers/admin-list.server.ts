import { db, type Prisma, type Retainer } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize, scopeWithin } from "../access/scope";
import { CLIENT_COLUMNS, type ClientLabel, labelClient } from "../accounts/client-label";
import { found } from "../basics/errors";
import { PAGE_SIZE, type Paged, paginate } from "../basics/paging";
import { usableCard } from "../orders/card-plan.server";
import { comingTerms } from "../periods/terms";
import { ofClients } from "../search/shortlist.server";
import { businessDate } from "../settings/books.server";
import {
  DRAFT_RENEWAL_SQL,
  findRetainer,
  GOES_ON,
  NOT_ENDED,
  REAL_RETAINER,
  type RetainerStep,
} from "./find.server";
import { holdOn, MAX_MISSED, renewalsDue } from "./holds.server";
import { overviewsOf, type RetainerOverview } from "./overview.server";
import { typedTerms } from "./schemas.server";

export const RETAINER_FILTERS = ["waiting", "paused", "ending", "ended"] as const;

interface RetainerQuery {
  search: string;
  /** By default, all that have not ended. */
  status?: (typeof RETAINER_FILTERS)[number];
  page: number;
}

export interface ListedRetainer extends RetainerOverview {
  client: ClientLabel;
}

function withStatus(status: RetainerQuery["status"]): Prisma.RetainerWhereInput {
  if (status === "ended") return { endedAt: { not: null } };
  if (status === "ending") return { endedAt: null, endsOn: { not: null } };
  if (status === "paused") return { endedAt: null, endsOn: null, pausedFromOn: { not: null } };
  if (status === "waiting") return { endedAt: null, ...GOES_ON, renewsOn: { lte: businessDate() } };
  return { endedAt: null };
}

async function withClients(actor: Principal, retainers: Retainer[]): Promise<ListedRetainer[]> {
  const clients = await db.client.findMany({
    where: { id: { in: retainers.map(({ clientId }) => clientId) } },
    ...CLIENT_COLUMNS,
  });
  return (await overviewsOf(actor, retainers)).map((retainer) => ({
    ...retainer,
    client: labelClient(
      found(
        clients.find(({ id }) => id === retainer.clientId),
        "client",
      ),
    ),
  }));
}

/** The next to renew first. */
export async function listRetainers(
  actor: Principal,
  { search, status, page }: RetainerQuery,
): Promise<Paged<ListedRetainer>> {
  authorize(actor, "payments.manage");
  const OR = search ? [{ name: { contains: search } }, await ofClients(search)] : undefined;
  const where = { ...REAL_RETAINER, ...withStatus(status), OR };
  const orderBy: Prisma.RetainerOrderByWithRelationInput[] = [
    status === "ended" ? { endedAt: "desc" } : { renewsOn: "asc" },
    { id: "asc" },
  ];
  return paginate(page, await db.retainer.count({ where }), async (window) =>
    withClients(actor, await db.retainer.findMany({ where, orderBy, ...window })),
  );
}

export interface RetainerTotals {
  /** Those with a period that runs today, and their monthly fees before tax. */
  running: number;
  recurringCents: number;
  minutes: number;
  /** The same once every start, change, pause and end that is known has taken effect. */
  comingCents: number;
  drafts: number;
}

export async function retainerTotals(actor: Principal): Promise<RetainerTotals> {
  authorize(actor, "payments.manage");
  const today = businessDate();
  const [totals] = await db.$queryRaw<[RetainerTotals]>`
    WITH unended AS MATERIALIZED (
      SELECT feeCents, minutes, nextTerms, pausedFromOn IS NULL AND endsOn IS NULL AS goesOn,
        id IN (SELECT retainerId FROM RetainerPeriod WHERE endsOn >= ${today} AND startsOn <= ${today}) AS runs
      FROM Retainer WHERE endedAt IS NULL AND NOT isPending)
    SELECT total(runs) AS running, total(runs * feeCents) AS recurringCents, total(runs * minutes) AS minutes,
      total(goesOn * coalesce(nextTerms ->> 'feeCents', feeCents)) AS comingCents,
      (SELECT total(1) FROM "Order" WHERE ${DRAFT_RENEWAL_SQL}) AS drafts
    FROM unended`;
  return totals;
}

export interface RetainerFile {
  retainer: ListedRetainer;
  /** Why a renewal that is due waits, and how many are due. */
  hold: { cause: string | null; renewals: number } | null;
  needsReview: boolean;
  canChargeCard: boolean;
}

export async function retainerFile(step: RetainerStep): Promise<RetainerFile> {
  authorize(step.actor, "payments.manage");
  const row = await findRetainer(db, step, "payments.manage");
  const retainer = found((await withClients(step.actor, [row]))[0], "retainer");
  const renewals = Math.min(renewalsDue(row).length, MAX_MISSED);
  return {
    retainer,
    hold: retainer.state === "waiting" ? { cause: await holdOn(db, row), renewals } : null,
    needsReview: row.needsReview,
    canChargeCard: (await usableCard(db, row.clientId)) !== null,
  };
}

/** As the form that changes it shows it: with the terms of its next period. */
export async function savedRetainer(step: RetainerStep): Promise<Record<string, string | boolean>> {
  const retainer = await findRetainer(db, step, "payments.manage");
  const { name, poNumber, needsReview, method } = retainer;
  return {
    ...typedTerms(comingTerms(retainer)),
    name,
    poNumber: poNumber ?? "",
    needsReview,
    chargesCard: method === "stripe",
  };
}

/** For a client's page in the panel. */
export async function retainersOfClient(
  actor: Principal,
  clientId: string,
): Promise<RetainerOverview[]> {
  const where = { ...scopeWithin(actor, "hours.read", clientId), ...NOT_ENDED };
  return overviewsOf(
    actor,
    await db.retainer.findMany({ where, orderBy: { id: "asc" }, take: PAGE_SIZE }),
  );
}
