import type { BillingDocument, Order, Tx } from "~/platform/db/client.server";
import { formatDate, formatMoney } from "../basics/format";
import { documentNumber } from "../documents/document";
import { dropUnsentMail, type NewMail } from "../mail/outbox.server";
import { settings } from "../settings/store.server";
import { cardNoticeOf } from "./card-plan.server";
import { mailDocument, orderFacts } from "./mails.server";
import { isPayableOnline, waysToPay } from "./ways-to-pay.server";

type Wording = Pick<NewMail, "subject" | "heading" | "reminder"> & { opening: string };

function howToPay(order: Order, invoice: BillingDocument): string[] {
  if (order.outstandingCents <= 0) return ["There is nothing to pay."];
  const { canPayOnline, instructions } = waysToPay(order, invoice);
  const online = order.linkSalt
    ? "You can pay it online, without signing in."
    : "A manager or billing person can pay it in the portal.";
  return [canPayOnline && online, instructions].filter((way) => typeof way === "string");
}

async function mailWith(
  tx: Tx,
  order: Order,
  invoice: BillingDocument,
  { opening, ...wording }: Wording,
): Promise<void> {
  const { outstandingCents, priceCents } = order;
  const facts: [string, string][] = [["Invoice", documentNumber(invoice)]];
  if (invoice.poNumber) facts.push(["PO number", invoice.poNumber]);
  facts.push(...(await orderFacts(tx, order)));
  if (outstandingCents > 0 && outstandingCents !== priceCents)
    facts.push(["Left to pay", formatMoney(outstandingCents)]);
  if (outstandingCents > 0 && invoice.dueOn) facts.push(["Due", formatDate(invoice.dueOn)]);

  const card = await cardNoticeOf(tx, order);
  const asksToPay = card?.asksToPay ?? true;
  const ways = [...(card ? [card.text] : []), ...(asksToPay ? howToPay(order, invoice) : [])];
  const mail = { ...wording, paragraphs: [opening, ...ways], facts };
  const label = asksToPay && isPayableOnline(order) ? "View and pay" : "View your invoice";
  await mailDocument(tx, order, invoice, mail, label);
}

/** When it is issued, and whenever staff send it again. */
export function mailInvoice(tx: Tx, order: Order, invoice: BillingDocument): Promise<void> {
  return mailWith(tx, order, invoice, {
    subject: `Invoice ${documentNumber(invoice)} from ${settings().site.name}`,
    heading: `Your invoice for ${formatMoney(order.priceCents)}`,
    opening: "The invoice is attached.",
  });
}

/** `days` is the step of the reminders that this one stands for. */
export function mailOverdue(
  tx: Tx,
  order: Order,
  invoice: BillingDocument,
  days: number,
): Promise<void> {
  const { id: orderId, outstandingCents } = order;
  return mailWith(tx, order, invoice, {
    subject: `Reminder: invoice ${documentNumber(invoice)} from ${settings().site.name} is overdue`,
    heading: `${formatMoney(outstandingCents)} is overdue`,
    opening:
      "The invoice is attached again. If your payment is already on its way, thank you: there is nothing more to do.",
    reminder: { orderId, days, outstandingCents },
  });
}

/** For an invoice that the saved card has not paid after all. It replaces any unsent mail of it. */
export async function mailUncharged(tx: Tx, order: Order, why: string): Promise<void> {
  const where = { orderId: order.id, kind: "invoice" } as const;
  const invoice = await tx.billingDocument.findFirst({ where });
  if (!invoice || order.status !== "open") return;
  await dropUnsentMail(tx, { content: { path: "$.documentId", equals: invoice.id } });
  await mailWith(tx, order, invoice, {
    subject: `Invoice ${documentNumber(invoice)} from ${settings().site.name} was not charged to your card`,
    heading: `${formatMoney(order.outstandingCents)} is still to pay`,
    opening: `${why} The invoice is attached.`,
  });
}
