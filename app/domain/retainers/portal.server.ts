/** What a client's people see of its retainers. */
import { db, type Retainer } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Person } from "../access/principal";
import { scopeOf } from "../access/scope";
import { found } from "../basics/errors";
import { PAGE_SIZE, type Paged, paginate } from "../basics/paging";
import { cardName } from "../orders/card-name";
import { usableCard } from "../orders/card-plan.server";
import { AWAITING_BANK, OWED } from "../orders/open-orders.server";
import { comingTerms, type Terms } from "../periods/terms";
import { findRetainer, NOT_ENDED, REAL_RETAINER } from "./find.server";
import { type ListedPeriod, listPeriods } from "./list-periods.server";
import { overviewsOf, type RetainerOverview } from "./overview.server";

const SHOWN_ON_DASHBOARD = 3;

export interface OpenedRetainer {
  retainer: RetainerOverview;
  /** The next period's hours, if they differ, for a role that is not shown the whole terms. */
  nextHours: Pick<Terms, "minutes" | "service"> | null;
  /** "Invoice", or the card's name. Null for a role without prices. */
  paidBy: string | null;
  periods: Paged<ListedPeriod>;
}

export interface ClientRetainers {
  /** Those that have ended come last. */
  choices: Paged<{ id: string; name: string; hasEnded: boolean }>;
  opened: OpenedRetainer | null;
  /** The plans that begin once they are paid. */
  awaited: { orderId: string; name: string }[];
}

function ownRetainers(actor: Person): { clientId: string; isPending: false } {
  return { ...scopeOf(actor, "hours.read"), ...REAL_RETAINER };
}

function nextHoursOf(retainer: Retainer): OpenedRetainer["nextHours"] {
  const { minutes, service } = comingTerms(retainer);
  const isSame = minutes === retainer.minutes && service === retainer.service;
  return isSame || retainer.endsOn ? null : { minutes, service };
}

async function paidByOf({ method, clientId }: Retainer): Promise<string> {
  const card = method === "stripe" ? await usableCard(db, clientId) : null;
  return card ? cardName(card) : "Invoice";
}

async function openRetainer(
  actor: Person,
  retainerId: string,
  page: number,
): Promise<OpenedRetainer> {
  const row = await findRetainer(db, { actor, retainerId }, "hours.read");
  const retainer = found((await overviewsOf(actor, [row]))[0], "retainer");
  return {
    retainer,
    nextHours: retainer.prices ? null : nextHoursOf(row),
    paidBy: retainer.prices && (await paidByOf(row)),
    periods: await listPeriods(actor, retainerId, page),
  };
}

async function awaitedPlans(actor: Person): Promise<ClientRetainers["awaited"]> {
  if (!can(actor, "orders.read")) return [];
  const orders = await db.order.findMany({
    where: {
      ...scopeOf(actor, "orders.read"),
      isTest: false,
      retainer: { isPending: true },
      OR: [OWED, AWAITING_BANK],
    },
    select: { id: true, retainer: { select: { name: true } } },
    take: PAGE_SIZE,
  });
  return orders.flatMap(({ id, retainer }) =>
    retainer ? { orderId: id, name: retainer.name } : [],
  );
}

/** Opens the retainer that is asked for, or else the newest that has not ended. */
export async function clientRetainers(
  actor: Person,
  view: { retainerId: string | null; choicesPage: number; periodsPage: number },
): Promise<ClientRetainers> {
  const where = ownRetainers(actor);
  const choices = await paginate(
    view.choicesPage,
    await db.retainer.count({ where }),
    async (window) => {
      const rows = await db.retainer.findMany({
        where,
        orderBy: [{ endedAt: { sort: "desc", nulls: "first" } }, { id: "desc" }],
        ...window,
      });
      return rows.map(({ id, name, endedAt }) => ({ id, name, hasEnded: endedAt !== null }));
    },
  );
  const retainerId = view.retainerId ?? choices.rows[0]?.id;
  return {
    choices,
    opened: retainerId ? await openRetainer(actor, retainerId, view.periodsPage) : null,
    awaited: await awaitedPlans(actor),
  };
}

/** For the dashboard. */
export async function retainersAtAGlance(actor: Person): Promise<RetainerOverview[]> {
  const retainers = await db.retainer.findMany({
    where: { ...ownRetainers(actor), ...NOT_ENDED },
    orderBy: { id: "desc" },
    take: SHOWN_ON_DASHBOARD,
  });
  return overviewsOf(actor, retainers);
}
