import type { ConsultingSession, Tx } from "~/platform/db/client.server";
import { apportion } from "../../../basics/numbers";
import { sharesLeft, worthOfLines } from "../../../orders/shares";

export interface Earnings {
  cents: number;
  /** Held by a draft, which has charged nothing yet. */
  draftMinutes: number;
}

/**
 * What each piece of work has earned, net of tax: the value of the hours that it used, and its
 * share by minutes of what its invoice's line still charges after discounts and credits.
 */
export async function earningsOf(
  tx: Tx,
  sessions: ConsultingSession[],
): Promise<Map<string, Earnings>> {
  const earnings = new Map(sessions.map(({ id }) => [id, { cents: 0, draftMinutes: 0 }]));
  function add(sessionId: string | null, figure: keyof Earnings, amount = 0): void {
    const entry = sessionId && earnings.get(sessionId);
    if (entry) entry[figure] += amount;
  }
  const where = { sessionId: { in: [...earnings.keys()] } };

  const used = await tx.hoursMovement.groupBy({ by: "sessionId", where, _sum: { cents: true } });
  for (const { sessionId, _sum } of used) add(sessionId, "cents", -(_sum.cents ?? 0));

  const held = await tx.uncoveredWork.findMany({
    where,
    select: { line: { select: { orderId: true } } },
  });
  const billed = sessions.filter(({ billing }) => billing === "afterwards");
  const orderIds = [...held.map(({ line }) => line), ...billed].flatMap(
    (row) => row?.orderId ?? [],
  );
  const work = { select: { sessionId: true, minutes: true }, orderBy: { id: "asc" } } as const;
  const orders = await tx.order.findMany({
    where: { id: { in: [...new Set(orderIds)] }, status: { not: "cancelled" } },
    include: { lines: { orderBy: { position: "asc" }, include: { work } }, credits: true },
  });

  for (const order of orders) {
    const worth = worthOfLines(order.lines, sharesLeft(order).lineCents);
    add(billed.find(({ orderId }) => orderId === order.id)?.id ?? null, "cents", worth[0]);
    for (const [position, line] of order.lines.entries()) {
      const shares = apportion(
        worth[position] ?? 0,
        line.work.map(({ minutes }) => minutes),
      );
      for (const [index, { sessionId, minutes }] of line.work.entries()) {
        if (order.status === "draft") add(sessionId, "draftMinutes", minutes);
        else add(sessionId, "cents", shares[index]);
      }
    }
  }
  return earnings;
}
