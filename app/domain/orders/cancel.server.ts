import { now } from "~/platform/clock";
import type { Order, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { formatMoney } from "../basics/format";
import { DRAWN_ON } from "../ledger/balance.server";
import { type Books, keptCents } from "./books";
import { readBooks } from "./books.server";
import { recordCredit } from "./credits.server";
import { mailInvoiceCancelled } from "./mails.server";
import { sharesLeft } from "./shares";

/**
 * Cancels an open order on which no money is kept, and credits its invoice. It does not wait for
 * Stripe, so the sweep expires any open checkout. `withdrawOrder` also takes back its hours.
 */
export async function markCancelled(tx: Tx, actor: Principal, order: Order): Promise<void> {
  await tx.order.update({
    where: { id: order.id, status: "open" },
    data: { status: "cancelled", cancelledAt: now(), outstandingCents: 0 },
  });
  const invoice = await tx.billingDocument.findFirst({
    where: { orderId: order.id, kind: "invoice" },
  });
  if (invoice) {
    const books = await readBooks(tx, order.id);
    const note = await recordCredit(tx, books, {
      actor,
      kind: "cancellation",
      shares: sharesLeft(books),
    });
    await mailInvoiceCancelled(tx, order, invoice, note);
  }
  await recordAudit(tx, {
    actor,
    action: "order.cancelled",
    summary: `Cancelled an order of ${formatMoney(order.priceCents)}`,
    clientId: order.clientId,
    subjectId: order.id,
    before: { status: "open" },
    after: { status: "cancelled" },
  });
}

/** Why its client may not cancel an open order, or null if they may. */
export async function clientsObstacle(reader: Tx, order: Books): Promise<string | null> {
  if (order.origin === "session")
    return "This is the bill for a finished session, so it cannot be cancelled.";
  if (order.origin === "written") return "Only we can cancel this invoice. Please contact us.";
  if (keptCents(order) > 0)
    return "Part of this order has been paid, so please contact us to cancel it.";
  const drawnOn = { orderId: order.id, ...DRAWN_ON };
  const isInUse = order.isOnTerms && (await reader.lot.count({ where: drawnOn })) > 0;
  return isInUse
    ? "Some of these hours are booked or used, so please contact us to cancel the order."
    : null;
}
