import type { Order, Prisma, Tx } from "~/platform/db/client.server";
import { PAGE_SIZE } from "../basics/paging";
import { documentNumber } from "../documents/document";
import { AWAITING_BANK, OWED, PENDING_BANK_PAYMENTS } from "../orders/open-orders.server";

type Thing = Pick<Order, "userId" | "service" | "product" | "isTest">;

/** An earlier order for the same thing, which the client owes or is paying. */
export interface SimilarOrder {
  id: string;
  priceCents: number;
  invoiceNumber: string | null;
  isAwaitingBank: boolean;
}

/** Whatever its price or way to pay. */
export function sameThing({ userId, service, product, isTest }: Thing): Prisma.OrderWhereInput {
  return { userId, service, product, isTest };
}

export async function similarOrders(reader: Tx, thing: Thing): Promise<SimilarOrder[]> {
  const orders = await reader.order.findMany({
    where: { ...sameThing(thing), OR: [OWED, AWAITING_BANK] },
    include: { documents: true, attempts: PENDING_BANK_PAYMENTS },
    orderBy: { createdAt: "desc" },
    take: PAGE_SIZE,
  });
  return orders.map(({ id, priceCents, documents: [invoice], attempts }) => ({
    id,
    priceCents,
    invoiceNumber: invoice ? documentNumber(invoice) : null,
    isAwaitingBank: attempts.length > 0,
  }));
}
