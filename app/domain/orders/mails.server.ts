import type { BillingDocument, Order, Tx } from "~/platform/db/client.server";
import { formatDate, formatHours, formatMoney } from "../basics/format";
import { serviceName } from "../catalog/store.server";
import { documentNumber } from "../documents/document";
import { mailPayers } from "../mail/outbox.server";
import { settings } from "../settings/store.server";
import { type Item, readItem } from "./item.server";
import { orderPath } from "./paths";

export async function orderFacts(reader: Tx, order: Order): Promise<[string, string][]> {
  const item = await readItem(reader, order);
  return [
    ["Service", serviceName(item.service)],
    ["Item", item.productName],
    ["Time", formatHours(item.minutes)],
    ["Total", formatMoney(order.priceCents)],
  ];
}

function nextStep({ kind }: Item): string {
  if (kind === "afterwards") return "Your session is paid in full.";
  if (kind === "minutes") {
    return "Your session is waiting in the portal: choose a time for it.";
  }
  return "The time is in your balance, ready to book whenever you need it.";
}

export async function mailReceipt(tx: Tx, order: Order, receipt: BillingDocument): Promise<void> {
  const number = documentNumber(receipt);
  return mailPayers(tx, order.clientId, {
    subject: `Receipt ${number} from ${settings().site.name}`,
    heading: "Thank you for your payment",
    paragraphs: [nextStep(await readItem(tx, order))],
    facts: [["Receipt", number], ...(await orderFacts(tx, order))],
    button: { label: "View your receipt", path: orderPath(order.id) },
  });
}

export async function mailInvoice(tx: Tx, order: Order, invoice: BillingDocument): Promise<void> {
  const number = documentNumber(invoice);
  const { site } = settings();
  const paysOnline = order.method === "stripe";
  const due: [string, string][] = invoice.dueOn ? [["Due", formatDate(invoice.dueOn)]] : [];
  return mailPayers(tx, order.clientId, {
    subject: `Invoice ${number} from ${site.name}`,
    heading: `Your invoice for ${formatMoney(order.priceCents)}`,
    paragraphs: [(!paysOnline && invoice.instructions) || "You can pay it online in the portal."],
    facts: [["Invoice", number], ...(await orderFacts(tx, order)), ...due],
    button: { label: paysOnline ? "View and pay" : "View your invoice", path: orderPath(order.id) },
  });
}

export async function mailInvoiceCancelled(
  tx: Tx,
  order: Order,
  invoice: BillingDocument,
): Promise<void> {
  const heading = `Invoice ${documentNumber(invoice)} is cancelled`;
  return mailPayers(tx, order.clientId, {
    subject: heading,
    heading,
    paragraphs: ["There is nothing to pay. If your payment is already on its way, let us know."],
    facts: await orderFacts(tx, order),
    button: { label: "View your order", path: orderPath(order.id) },
  });
}

export async function mailPaymentFailed(tx: Tx, order: Order): Promise<void> {
  return mailPayers(tx, order.clientId, {
    subject: "Your payment did not go through",
    heading: "Your payment did not go through",
    paragraphs: [
      "Your bank did not complete it, so nothing was charged. You can try again from your order.",
    ],
    facts: await orderFacts(tx, order),
    button: { label: "View your order", path: orderPath(order.id) },
  });
}
