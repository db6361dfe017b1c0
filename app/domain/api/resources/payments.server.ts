import { z } from "zod";
import { db, Prisma } from "~/platform/db/client.server";
import type { ApiKey } from "../../access/principal";
import { currencyCode } from "../../basics/currency";
import { sum } from "../../basics/numbers";
import { refundsApplied } from "../../orders/books";
import {
  flag,
  IDENTITY,
  instant,
  type Loaded,
  type Resource,
  text,
  textOrNull,
  whole,
} from "../resource";

const schema = z.lazy(() =>
  z.object({
    ...IDENTITY,
    clientId: textOrNull.describe("Null for money that has not been matched to an order."),
    orderId: textOrNull.describe("The invoice's id, unless it paid for a purchase by card."),
    method: z.enum(["stripe", "invoice"]).describe("`invoice` is a payment that staff recorded."),
    currency: text,
    amountCents: whole,
    taxCents: whole.describe("The part of the amount that is tax."),
    refundedCents: whole,
    reference: textOrNull,
    isApplied: flag.describe("False once undone, and for money that could not settle its order."),
    isTest: flag,
    receivedAt: instant,
    undoneAt: instant.nullable(),
  }),
);

async function load(_actor: ApiKey, ids: string[]): Promise<Loaded<typeof schema>[]> {
  const rows = await db.payment.findMany({
    where: { id: { in: ids } },
    include: { order: { select: { clientId: true } }, refunds: true, taxCorrections: true },
  });
  return rows.map((payment) => ({
    id: payment.id,
    clientId: payment.order?.clientId ?? null,
    orderId: payment.orderId,
    method: payment.method,
    currency: currencyCode(payment.currency),
    amountCents: payment.amountCents,
    taxCents: sum([payment, ...payment.taxCorrections].map(({ taxCents }) => taxCents)),
    refundedCents: sum(refundsApplied(payment).map(({ amountCents }) => amountCents)),
    reference: payment.reference,
    isApplied: payment.settlesOrder,
    isTest: payment.isTest,
    receivedAt: payment.receivedAt.toISOString(),
    undoneAt: payment.undoneAt?.toISOString() ?? null,
  }));
}

export const payments: Resource = {
  name: "Payment",
  noun: "payment",
  permission: "payments.manage",
  schema,
  changes: () => "payments",
  table: "Payment",
  ownedBy: (clientId) =>
    Prisma.sql`record.orderId IN (SELECT id FROM "Order" WHERE clientId = ${clientId})`,
  load,
};
