import type { Prisma, Tx } from "~/platform/db/client.server";
import { PAGE_SIZE } from "../basics/paging";
import { documentNumber } from "../documents/document";
import type { OrderTerms } from "../orders/create.server";
import { AWAITING_BANK, OWED, PENDING_BANK_PAYMENTS } from "../orders/open-orders.server";

type Thing = Pick<OrderTerms, "clientId" | "service" | "product" | "isTest">;

/** An earlier order for the same thing, which the client owes or is paying. */
export interface SimilarOrder {
  id: string;
  priceCents: number;
  invoiceNumber: string | null;
  isAwaitingBank: boolean;
}

/** Whatever its price or way to pay. */
export function sameThing({ clientId, service, product, isTest }: Thing): Prisma.OrderWhereInput {
  return { clientId, isTest, lines: { some: { service, product } } };
}

export function sameTerms(terms: OrderTerms): Prisma.OrderWhereInput {
  const { clientId, personId, isTest, method, priceCents, service, product, minutes } = terms;
  const line = { service, product, minutes, description: terms.productName };
  return { clientId, personId, isTest, method, priceCents, lines: { some: line } };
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
