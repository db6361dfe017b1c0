import { isDeepStrictEqual } from "node:util";
import type { Order, Prisma, Tx } from "~/platform/db/client.server";
import { PAGE_SIZE } from "../basics/paging";
import { documentNumber, NUMBER_COLUMNS } from "../documents/document";
import type { OrderTerms } from "../orders/create.server";
import {
  AWAITING_BANK,
  OWED,
  PENDING_BANK_PAYMENTS,
  UNFINISHED_CHECKOUT,
} from "../orders/open-orders.server";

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

function sameTerms(terms: OrderTerms): Prisma.OrderWhereInput {
  const { clientId, personId, isTest, method, price, service, product, minutes } = terms;
  const line = {
    service,
    product,
    minutes,
    description: terms.productName,
    validMonths: terms.validMonths ?? null,
    netCents: price.netCents,
  };
  return {
    clientId,
    personId,
    isTest,
    method,
    priceCents: price.totalCents,
    discountCodeId: terms.discount?.codeId ?? null,
    lines: { some: line },
  };
}

/** The unfinished checkouts that a new order would only repeat, down to the wording of its tax. */
export async function sameCheckouts(reader: Tx, terms: OrderTerms): Promise<Order[]> {
  const orders = await reader.order.findMany({
    where: { AND: [sameTerms(terms), UNFINISHED_CHECKOUT] },
  });
  return orders.filter(({ taxes }) => isDeepStrictEqual(taxes, terms.price.taxes));
}

export async function similarOrders(reader: Tx, thing: Thing): Promise<SimilarOrder[]> {
  const orders = await reader.order.findMany({
    where: { ...sameThing(thing), OR: [OWED, AWAITING_BANK] },
    include: {
      documents: { where: { kind: "invoice" }, select: NUMBER_COLUMNS },
      attempts: PENDING_BANK_PAYMENTS,
    },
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
