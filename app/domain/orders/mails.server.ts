import type { BillingDocument, Order, Tx } from "~/platform/db/client.server";
import { formatDate, formatHours, formatMoney } from "../basics/format";
import { serviceName } from "../catalog/store.server";
import { documentNumber } from "../documents/document";
import { mailInvoiceRecipients, mailPayers, type NewMail } from "../mail/outbox.server";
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

/** The copy for a client's extra addresses. They cannot sign in, so it has the PDF and no button. */
async function mailCopies(
  tx: Tx,
  order: Order,
  document: BillingDocument,
  mail: NewMail,
): Promise<void> {
  if (order.isTest) return;
  const why =
    "Our client asked us to send their invoices and receipts to this address. If that is a mistake, reply to tell us.";
  await mailInvoiceRecipients(tx, order.clientId, {
    ...mail,
    paragraphs: [...mail.paragraphs, why],
    documentId: document.id,
  });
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
  const mail: NewMail = {
    subject: `Receipt ${number} from ${settings().site.name}`,
    heading: "Thank you for your payment",
    paragraphs: ["The receipt is attached."],
    facts: [["Receipt", number], ...(await orderFacts(tx, order))],
  };
  await mailPayers(tx, order.clientId, {
    ...mail,
    paragraphs: [nextStep(await readItem(tx, order))],
    button: { label: "View your receipt", path: orderPath(order.id) },
  });
  await mailCopies(tx, order, receipt, mail);
}

export async function mailInvoice(tx: Tx, order: Order, invoice: BillingDocument): Promise<void> {
  const number = documentNumber(invoice);
  const paysOnline = order.method === "stripe";
  const due: [string, string][] = invoice.dueOn ? [["Due", formatDate(invoice.dueOn)]] : [];
  const howToPay = invoice.instructions ?? "A manager or billing person can pay it in the portal.";
  const mail: NewMail = {
    subject: `Invoice ${number} from ${settings().site.name}`,
    heading: `Your invoice for ${formatMoney(order.priceCents)}`,
    paragraphs: ["The invoice is attached.", howToPay],
    facts: [["Invoice", number], ...(await orderFacts(tx, order)), ...due],
  };
  await mailPayers(tx, order.clientId, {
    ...mail,
    paragraphs: [(!paysOnline && invoice.instructions) || "You can pay it online in the portal."],
    button: { label: paysOnline ? "View and pay" : "View your invoice", path: orderPath(order.id) },
  });
  await mailCopies(tx, order, invoice, mail);
}

export async function mailInvoiceCancelled(
  tx: Tx,
  order: Order,
  invoice: BillingDocument,
): Promise<void> {
  const heading = `Invoice ${documentNumber(invoice)} is cancelled`;
  const mail: NewMail = {
    subject: heading,
    heading,
    paragraphs: ["There is nothing to pay. If your payment is already on its way, let us know."],
    facts: await orderFacts(tx, order),
  };
  const button = { label: "View your order", path: orderPath(order.id) };
  await mailPayers(tx, order.clientId, { ...mail, button });
  await mailCopies(tx, order, invoice, mail);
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
