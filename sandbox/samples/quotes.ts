import { QUOTE_SERIES } from "~/domain/documents/document";
import { quoteContent } from "~/domain/quotes/content.server";
import { readQuote } from "~/domain/quotes/find.server";
import { businessDate } from "~/domain/settings/books.server";
import { DAY_MS } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { type Insert, seededId, spread, writeRows } from "./agency";

const PRICE_CENTS = 30_000;

/** Of every four, two were accepted, one was declined and one got no answer. */
function addQuote(insert: Insert, index: number, count: number): void {
  const orderId = seededId("quote", index);
  const sentAt = spread(index, count);
  const accepted = { acceptedAt: sentAt, acceptedBy: "Client" };
  const answers: object[] = [accepted, { declinedAt: sentAt }, accepted, {}];
  insert("Order", {
    ...{ id: orderId, clientId: seededId("user", index), origin: "written", method: "invoice" },
    ...{ status: "draft", priceCents: PRICE_CENTS, createdAt: sentAt },
  });
  insert("OrderLine", {
    ...{ id: orderId, orderId, kind: "fee", description: "Project fee" },
    ...{ unitPriceCents: PRICE_CENTS, netCents: PRICE_CENTS },
  });
  insert("Quote", {
    ...{ orderId, sentAt, series: QUOTE_SERIES.real, number: index + 1, linkSalt: orderId },
    ...{ expiresOn: businessDate(new Date(sentAt.getTime() + 30 * DAY_MS)), ...answers[index % 4] },
  });
}

/** Adds to a seeded agency a quote for each client. Its first order bills an accepted one, but for the newest tenth. */
export async function seedQuotes(clients: number): Promise<void> {
  writeRows((insert) => {
    for (let index = 0; index < clients; index += 1) addQuote(insert, index, clients);
    insert("DocumentCounter", { series: QUOTE_SERIES.real, lastNumber: clients });
  });
  const first = await readQuote(db, seededId("quote", 0));
  const content = await quoteContent(db, { ...first, sentAt: null });
  await db.quote.updateMany({ data: { content: { ...content, issuedAt: undefined } } });
  await db.$executeRaw`
    UPDATE "Order" SET quoteId = orderId FROM Quote
    WHERE id = replace(orderId, 'quote', 'order') AND acceptedAt NOT NULL AND number <= ${clients * 0.9}`;
}
