/** Turns unbilled work into drafts, for staff to review. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { z } from "zod";
import { db, type Prisma, transact, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { readClientLabel } from "../accounts/clients.server";
import { DomainError } from "../basics/errors";
import { checkboxField, choiceField } from "../basics/fields";
import { formatDate } from "../basics/format";
import { dateField } from "../basics/typed-date";
import { idsOf } from "../catalog/services";
import { serviceName } from "../catalog/store.server";
import { createDraft } from "../orders/drafts.server";
import { type LineInput, MAX_LINES } from "../orders/lines";
import { actOnce } from "../submissions/once.server";
import { UNBILLED } from "../work/accounted.server";
import { UNBILLED_SQL } from "../work/unbilled.server";

/** What one go takes, so that it holds up nobody else. The rest stays unbilled for the next. */
const MAX_CLIENTS = 50;
const MAX_PARTS = 900;

export const invoiceWorkSchema = z.object({
  through: dateField("Up to"),
  groupBy: choiceField(["project", "service"], "Choose how to group the lines"),
  hasTimesheet: checkboxField,
});

interface WorkToInvoice extends z.infer<typeof invoiceWorkSchema> {
  actor: Principal;
  /** Every client's, if none is named. */
  clientId?: string;
}

const PART = {
  session: { select: { service: true, workedOn: true, project: { select: { name: true } } } },
} satisfies Prisma.UncoveredWorkInclude;

type Part = Prisma.UncoveredWorkGetPayload<{ include: typeof PART }>;

function lineFor(title: string, parts: Part[], rateCents: number): LineInput {
  const days = parts.flatMap(({ session }) => session.workedOn ?? []);
  const period = [...new Set([days[0], days.at(-1)])]
    .map((day) => formatDate(day ?? ""))
    .join(" to ");
  const [service, another] = new Set(parts.map(({ session }) => session.service));
  return {
    kind: "work",
    description: `${title}, ${period}`,
    service: another ? null : service,
    unitPriceCents: rateCents,
    workIds: idsOf(parts),
  };
}

/** Takes the parts oldest first. A line has one rate, so work at two rates makes two lines. */
function linesFor(parts: Part[], groupBy: WorkToInvoice["groupBy"]): LineInput[] {
  const groups = new Map<string, { title: string; rateCents: number; parts: Part[] }>();
  for (const part of parts) {
    const { session, rateCents } = part;
    const title = (groupBy === "project" && session.project?.name) || serviceName(session.service);
    const key = `${title} ${rateCents}`;
    const group = groups.get(key) ?? { title, rateCents, parts: [] };
    group.parts.push(part);
    groups.set(key, group);
  }
  return [...groups.values()]
    .slice(0, MAX_LINES)
    .sort((a, b) => a.title.localeCompare(b.title, "en"))
    .map((group) => lineFor(group.title, group.parts, group.rateCents));
}

/** Null if the client has no such work, as when somebody else has just invoiced it. */
async function draftFor(tx: Tx, clientId: string, request: WorkToInvoice): Promise<string | null> {
  const { actor, through, groupBy, hasTimesheet } = request;
  const parts = await tx.uncoveredWork.findMany({
    where: { ...UNBILLED, session: { ...UNBILLED.session, clientId, workedOn: { lte: through } } },
    include: PART,
    orderBy: [{ session: { workedOn: "asc" } }, { id: "asc" }],
    take: MAX_PARTS,
  });
  if (parts.length === 0) return null;
  return (await createDraft(tx, actor, { clientId, hasTimesheet, lines: linesFor(parts, groupBy) }))
    .id;
}

async function clientsToInvoice(
  { clientId, through }: WorkToInvoice,
  limit: number,
): Promise<string[]> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT session.clientId AS id FROM ${UNBILLED_SQL}
      AND workedOn <= ${through} AND session.clientId = coalesce(${clientId ?? null}, session.clientId)
    GROUP BY session.clientId ORDER BY min(workedOn) LIMIT ${limit}`;
  return idsOf(rows);
}

/** A type and not an interface, so that `actOnce` can store it. */
export type Drafted = {
  orderIds: string[];
  /** Why a client got no draft. */
  problems: string[];
  /** Whether work up to that day is still unbilled. */
  leftSome: boolean;
};

/** One draft for each client, in a transaction of its own. */
async function draftForEach(request: WorkToInvoice): Promise<Drafted> {
  const orderIds: string[] = [];
  const problems: string[] = [];
  for (const clientId of await clientsToInvoice(request, MAX_CLIENTS)) {
    try {
      const orderId = await transact((tx) => draftFor(tx, clientId, request));
      if (orderId) orderIds.push(orderId);
    } catch (error) {
      if (!(error instanceof DomainError)) throw error;
      problems.push(`${(await readClientLabel(db, clientId)).name}: ${error.message}`);
    }
    await nextTurn();
  }

  if (orderIds.length === 0) {
    throw new DomainError(
      problems[0] ??
        `No work up to ${formatDate(request.through)} is unbilled. If it has just been invoiced, its draft is under Payments.`,
    );
  }
  return { orderIds, problems, leftSome: (await clientsToInvoice(request, 1)).length > 0 };
}

export async function invoiceUnbilledWork(request: WorkToInvoice): Promise<Drafted> {
  authorize(request.actor, "payments.manage");
  return actOnce(request.actor, () => draftForEach(request));
}
