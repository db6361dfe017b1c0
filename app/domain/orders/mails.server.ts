import type { BillingDocument, Order, Tx } from "~/platform/db/client.server";
import { formatHours, formatMoney } from "../basics/format";
import { serviceName } from "../catalog/services";
import { documentNumber } from "../documents/document";
import { mailUser } from "../mail/outbox.server";
import { settings } from "../settings/store.server";
import { orderPath } from "./paths";

export function orderFacts(order: Order): [string, string][] {
  return [
    ["Service", serviceName(order.service)],
    ["Item", order.productName],
    ["Time", formatHours(order.minutes)],
    ["Total", formatMoney(order.priceCents)],
  ];
}

function nextStep(order: Order): string {
  if (order.kind === "afterwards") return "Your session is paid in full.";
  if (order.kind === "minutes") {
    return "Your session is waiting in the portal: choose a time for it.";
  }
  return "The time is in your balance, ready to book whenever you need it.";
}

export function mailReceipt(tx: Tx, order: Order, receipt: BillingDocument): Promise<void> {
  const number = documentNumber(receipt);
  return mailUser(tx, order.userId, {
    subject: `Receipt ${number} from ${settings().site.name}`,
    heading: "Thank you for your payment",
    paragraphs: [nextStep(order)],
    facts: [["Receipt", number], ...orderFacts(order)],
    button: { label: "View your receipt", path: orderPath(order.id) },
  });
}

export function mailInvoice(tx: Tx, order: Order, invoice: BillingDocument): Promise<void> {
  const number = documentNumber(invoice);
  const { site } = settings();
  const paysOnline = order.method === "stripe";
  return mailUser(tx, order.userId, {
    subject: `Invoice ${number} from ${site.name}`,
    heading: `Your invoice for ${formatMoney(order.priceCents)}`,
    paragraphs: [(!paysOnline && invoice.instructions) || "You can pay it online in the portal."],
    facts: [["Invoice", number], ...orderFacts(order)],
    button: { label: paysOnline ? "View and pay" : "View your invoice", path: orderPath(order.id) },
  });
}

export function mailInvoiceCancelled(
  tx: Tx,
  order: Order,
  invoice: BillingDocument,
): Promise<void> {
  const heading = `Invoice ${documentNumber(invoice)} is cancelled`;
  return mailUser(tx, order.userId, {
    subject: heading,
    heading,
    paragraphs: ["There is nothing to pay. If your payment is already on its way, let us know."],
    facts: orderFacts(order),
    button: { label: "View your order", path: orderPath(order.id) },
  });
}

export function mailPaymentFailed(tx: Tx, order: Order): Promise<void> {
  return mailUser(tx, order.userId, {
    subject: "Your payment did not go through",
    heading: "Your payment did not go through",
    paragraphs: [
      "Your bank did not complete it, so nothing was charged. You can try again from your order.",
    ],
    facts: orderFacts(order),
    button: { label: "View your order", path: orderPath(order.id) },
  });
}
