/** An invoice's link is derived from its order's salt, so staff can copy it and none is stored. */
import type { Order, Tx } from "~/platform/db/client.server";
import { isSameSecret, linkSignature } from "~/platform/signing.server";
import { siteUrl } from "../settings/store.server";

type Linked = Pick<Order, "id" | "linkSalt">;

/** A token of one purpose opens nothing of another. */
export function tokenOf({ id, linkSalt }: Linked, purpose = "invoice-link"): string | null {
  if (!linkSalt) return null;
  return `${id}.${linkSignature(purpose, `${id}:${linkSalt}`)}`;
}

export function invoiceLinkPath(token: string): string {
  return `/invoice?token=${token}`;
}

/** Null while the invoice has no link. */
export function invoiceLink(order: Linked): string | null {
  const token = tokenOf(order);
  return token && siteUrl(invoiceLinkPath(token));
}

/** The id of the order that a token opens, if it opens any. */
export async function orderIdOfLink(reader: Tx, token: string): Promise<string | null> {
  const [id = ""] = token.split(".");
  const order = await reader.order.findUnique({
    where: { id, client: { closedAt: null } },
    select: { id: true, linkSalt: true },
  });
  const expected = order && tokenOf(order);
  return expected && isSameSecret(token, expected) ? id : null;
}
