/**
 * An open order is one of three things. It is owed once it has an invoice, which a purchase by
 * invoice and the bill for a session get when they are placed. While a bank payment is under way
 * it is neither owed nor paid. Any other is an unfinished checkout, which is no debt.
 */
import { Prisma } from "~/platform/db/client.server";

const BANK_PAYMENT = { status: "processing" } as const;

/** Reads an order's `attempts` as the bank payment that is under way, if there is one. */
export const PENDING_BANK_PAYMENTS = { where: BANK_PAYMENT, select: { id: true } } as const;

export const NEVER_INVOICED = {
  method: "stripe",
  origin: "shop",
} satisfies Prisma.OrderWhereInput;

export const OWED: Prisma.OrderWhereInput = {
  status: "open",
  NOT: NEVER_INVOICED,
  attempts: { none: BANK_PAYMENT },
};

export const AWAITING_BANK: Prisma.OrderWhereInput = {
  status: "open",
  attempts: { some: BANK_PAYMENT },
};

export const UNFINISHED_CHECKOUT: Prisma.OrderWhereInput = {
  status: "open",
  ...NEVER_INVOICED,
  attempts: { none: BANK_PAYMENT },
};

// The same conditions for a raw query on "Order". The `+` keeps SQLite on the order's index.

const HAS_BANK_PAYMENT = Prisma.sql`EXISTS
  (SELECT 1 FROM "PaymentAttempt" WHERE "orderId" = "Order"."id" AND +"status" = 'processing')`;

export const OWED_SQL = Prisma.sql`"Order"."status" = 'open'
  AND ("Order"."method" = 'invoice' OR "Order"."origin" <> 'shop') AND NOT ${HAS_BANK_PAYMENT}`;

export const AWAITING_BANK_SQL = Prisma.sql`"Order"."status" = 'open' AND ${HAS_BANK_PAYMENT}`;
