import type { Prisma, Tx } from "~/platform/db/client.server";
import type { Permission } from "../access/permissions";
import type { Principal } from "../access/principal";
import { type Scope, scopeOf } from "../access/scope";
import { found } from "../basics/errors";
import type { Books } from "./books";

export const IN_ORDER = { orderBy: { position: "asc" } } as const;

/** Reads an order as its `Books`. */
export const BOOKS = {
  lines: IN_ORDER,
  payments: {
    include: { refunds: { orderBy: { id: "asc" } }, taxCorrections: true },
    orderBy: { id: "asc" },
  },
  credits: { orderBy: [{ createdAt: "asc" }, { id: "asc" }] },
} satisfies Prisma.OrderInclude;

/** The refunds whose money has gone back, and has not returned. */
export const REFUND_APPLIED = { appliedAt: { not: null }, reversedAt: null } as const;

export const NOT_A_DRAFT = { NOT: { status: "draft" } } as const;

/** A quote is stored as a draft, so whatever lists or changes drafts must say this. */
export const NOT_A_QUOTE = { quote: null } as const;

/** `scopeOf` for orders: a client's people never reach a draft, and nobody a quote. */
export function orderScope(
  actor: Principal,
  permission: Permission,
): Scope & Partial<typeof NOT_A_DRAFT & typeof NOT_A_QUOTE> {
  const scope = scopeOf(actor, permission);
  return scope.clientId ? { ...scope, ...NOT_A_DRAFT } : { ...scope, ...NOT_A_QUOTE };
}

export async function readBooks(reader: Tx, id: string): Promise<Books> {
  return found(await reader.order.findUnique({ where: { id }, include: BOOKS }), "order");
}
