/** A quote's link is derived as an invoice's is. Each version has its own. */
import type { Quote, Tx } from "~/platform/db/client.server";
import { isSameSecret } from "~/platform/signing.server";
import { siteUrl } from "../settings/store.server";
import { tokenOf } from "./invoice-link.server";

type Linked = Pick<Quote, "orderId" | "linkSalt">;

function quoteToken({ orderId, linkSalt }: Linked): string | null {
  return tokenOf({ id: orderId, linkSalt }, "quote-link");
}

/** Null until the quote is sent. */
export function quoteLinkPath(quote: Linked): string | null {
  const token = quoteToken(quote);
  return token && `/quote/view?token=${token}`;
}

export function quoteLink(quote: Linked): string | null {
  const path = quoteLinkPath(quote);
  return path && siteUrl(path);
}

/** The id of the quote that a token opens, if it opens any. */
export async function quoteIdOfLink(reader: Tx, token: string): Promise<string | null> {
  const [orderId = ""] = token.split(".");
  const quote = await reader.quote.findUnique({
    where: { orderId },
    select: { orderId: true, linkSalt: true },
  });
  const expected = quote && quoteToken(quote);
  return expected && isSameSecret(token, expected) ? orderId : null;
}
