import type { ConsultingSession, Prisma, Tx, WorkFate } from "~/platform/db/client.server";
import { isCreditedInFull } from "../orders/books";
import { type Accounted, NOTHING_ACCOUNTED } from "./fates";

/** The sessions that are work done. Deleting one from the lists does not undo it, but ending a test does. */
export const WORK = {
  status: "completed",
  usedMinutes: { gt: 0 },
  NOT: { isTest: true, archivedAt: { not: null } },
} satisfies Prisma.ConsultingSessionWhereInput;

/** Test work is never billed. */
export const UNBILLED = {
  fate: "unbilled",
  session: { isTest: false },
} satisfies Prisma.UncoveredWorkWhereInput;

const FIGURES: Record<WorkFate, keyof Accounted> = {
  unbilled: "unbilled",
  invoiced: "invoiced",
  not_charged: "notCharged",
};

type Work = Pick<ConsultingSession, "id" | "kind" | "billing" | "orderId" | "usedMinutes">;

/** Four queries, however many sessions. */
export async function accountFor(reader: Tx, sessions: Work[]): Promise<Map<string, Accounted>> {
  const accounts = new Map(sessions.map(({ id }) => [id, { ...NOTHING_ACCOUNTED }]));
  const add = (id: string | null, figure: keyof Accounted, minutes: number | null): void => {
    const account = id && accounts.get(id);
    if (account) account[figure] += minutes ?? 0;
  };

  const where = { sessionId: { in: [...accounts.keys()] } };
  const used = await reader.ledgerEntry.groupBy({
    by: "sessionId",
    where,
    _sum: { usedDelta: true },
  });
  for (const { sessionId, _sum } of used) add(sessionId, "covered", _sum.usedDelta);
  for (const { sessionId, fate, minutes } of await reader.uncoveredWork.findMany({ where })) {
    add(sessionId, FIGURES[fate], minutes);
  }

  const bills = await reader.order.findMany({
    where: { id: { in: sessions.flatMap(({ orderId }) => orderId ?? []) } },
    select: { id: true, status: true, priceCents: true, credits: true },
  });
  const standing = new Set(
    bills
      .filter((bill) => bill.status !== "cancelled" && !isCreditedInFull(bill))
      .map(({ id }) => id),
  );
  for (const { id, kind, billing, orderId, usedMinutes } of sessions) {
    if (kind === "imported") add(id, "imported", usedMinutes);
    if (billing !== "afterwards") continue;
    add(id, orderId && standing.has(orderId) ? "invoiced" : "notCharged", usedMinutes);
  }
  return accounts;
}

export async function accountOf(reader: Tx, session: Work): Promise<Accounted> {
  return (await accountFor(reader, [session])).get(session.id) ?? NOTHING_ACCOUNTED;
}
