/**
 * A code's uses are the real orders that name it and are not cancelled. Nothing keeps a count, so
 * closing an order gives its use back, and a merge adds two clients' uses together.
 */
import type { DiscountCode, Prisma, Tx } from "~/platform/db/client.server";
import { UNFINISHED_CHECKOUT } from "../orders/open-orders.server";

export const IS_A_USE = {
  isTest: false,
  status: { not: "cancelled" },
} satisfies Prisma.OrderWhereInput;

/** By the id of the code. One that has none is left out. */
export async function countUses(
  reader: Tx,
  codes: { id: string }[],
  among: Prisma.OrderWhereInput = {},
): Promise<Map<string | null, number>> {
  if (codes.length === 0) return new Map();
  const groups = await reader.order.groupBy({
    by: ["discountCodeId"],
    where: { discountCodeId: { in: codes.map(({ id }) => id) }, AND: [IS_A_USE, among] },
    _count: true,
  });
  return new Map(groups.map(({ discountCodeId, _count }) => [discountCodeId, _count]));
}

/** All but the client's own unfinished checkouts, which make way when it buys again. */
export function usesThatStay(clientId: string): Prisma.OrderWhereInput {
  return { NOT: { clientId, ...UNFINISHED_CHECKOUT } };
}

type Limit = "client" | "all";

/** The limit, if any, that keeps a client from using each code once more. By the code's id. */
export async function limitsReached(
  reader: Tx,
  codes: DiscountCode[],
  clientId: string | null,
  among: Prisma.OrderWhereInput = {},
): Promise<Map<string, Limit>> {
  const limitedInAll = codes.filter(({ maxUses }) => maxUses !== null);
  const limitedByClient = codes.filter(({ maxUsesPerClient }) => maxUsesPerClient !== null);
  const all = await countUses(reader, limitedInAll, among);
  const own = clientId ? await countUses(reader, limitedByClient, { ...among, clientId }) : null;

  const reached = new Map<string, Limit>();
  for (const { id, maxUses, maxUsesPerClient } of codes) {
    if ((own?.get(id) ?? 0) >= (maxUsesPerClient ?? Infinity)) reached.set(id, "client");
    else if ((all.get(id) ?? 0) >= (maxUses ?? Infinity)) reached.set(id, "all");
  }
  return reached;
}

/** Whether a new order may take a use, with every unfinished checkout counted. */
export async function hasUseLeft(reader: Tx, codeId: string, clientId: string): Promise<boolean> {
  const code = await reader.discountCode.findUniqueOrThrow({ where: { id: codeId } });
  return (await limitsReached(reader, [code], clientId)).size === 0;
}
