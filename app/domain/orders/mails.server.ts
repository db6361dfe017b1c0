import type { BillingDocument, Order, OrderLine, Tx } from "~/platform/db/client.server";
import { formatHours, formatMoney } from "../basics/format";
import { readyToBook } from "../catalog/products";
import { serviceName } from "../catalog/store.server";
import { documentNumber } from "../documents/document";
import { mailInvoiceRecipients, mailPayers, type NewMail } from "../mail/outbox.server";
import { settings } from "../settings/store.server";
import { taxLabel } from "../tax/compute";
import { taxesOf } from "./books";
import { type Item, itemOf, readItem } from "./item.server";
import { discountFacts, discountOn } from "./line-discount";
import { orderPath } from "./paths";

/** A service or a time is given only if it holds for all that is charged. */
function itemFacts(order: Order, lines: OrderLine[]): ([string, string] | false)[] {
  const { service, productName, minutes } = itemOf({ ...order, lines });
  const charged = lines.filter(({ kind }) => kind !== "discount");
  const isOneKind = new Set(charged.map(({ kind }) => kind)).size === 1;
  return [
    service !== null &&
      charged.every((line) => line.service === service) && ["Service", serviceName(service)],
    ["Item", productName],
    minutes > 0 && isOneKind && ["Time", formatHours(minutes)],
  ];
}

export async function orderFacts(reader: Tx, order: Order): Promise<[string, string][]> {
  const lines = await reader.orderLine.findMany({ where: { orderId: order.id } });
  const parts = taxesOf(order)?.parts ?? [];
  const netCents = order.priceCents - order.taxCents;
  const facts: ([string, string] | false)[] = [
    ...itemFacts(order, lines),
    ...discountFacts(discountOn(lines), netCents),
    parts.length > 0 && ["Net", formatMoney(netCents)],
    ...parts.map((part): [string, string] => [taxLabel(part), formatMoney(part.taxCents)]),
    ["Total", formatMoney(order.priceCents)],
  ];
  return facts.filter((fact) => fact !== false);
}

function linkButton({ id, linkSalt }: Order, label: string): NewMail["button"] {
  return linkSalt ? { label, invoiceOfOrder: id } : undefined;
}

/** The copy for a client's extra addresses. They cannot sign in, so it leads only to the invoice's link. */
export async function mailCopies(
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
    button: linkButton(order, mail.button?.label ?? "View the invoice"),
  });
}

/** To all who get a client's invoices, with the PDF and the link. Without one, payers get the portal's page. */
export async function mailDocument(
  tx: Tx,
  order: Order,
  document: BillingDocument,
  mail: NewMail,
  label = "View the invoice",
): Promise<void> {
  const button = linkButton(order, label) ?? {
    label: "View your order",
    path: orderPath(order.id),
  };
  await mailPayers(tx, order.clientId, { ...mail, button, documentId: document.id });
  await mailCopies(tx, order, document, { ...mail, button });
}

function nextStep({ kind, validMonths }: Item): string {
  if (kind === "invoice") return "Your invoice is paid in full.";
  if (kind === "afterwards") return "Your session is paid in full.";
  if (kind === "minutes") {
    return "Your session is waiting in the portal: choose a time for it.";
  }
  return `The time is in your balance, ${readyToBook(validMonths)}.`;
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
    paragraphs: [
      order.isOnTerms ? "Your invoice is paid in full." : nextStep(await readItem(tx, order)),
    ],
    button: { label: "View your receipt", path: orderPath(order.id) },
  });
  await mailCopies(tx, order, receipt, mail);
}

export async function mailInvoiceCancelled(
  tx: Tx,
  order: Order,
  invoice: BillingDocument,
  creditNote: BillingDocument,
): Promise<void> {
  const heading = `Invoice ${documentNumber(invoice)} is cancelled`;
  const mail: NewMail = {
    subject: heading,
    heading,
    paragraphs: ["There is nothing to pay. If your payment is already on its way, let us know."],
    facts: [["Credit note", documentNumber(creditNote)], ...(await orderFacts(tx, order))],
  };
  await mailDocument(tx, order, creditNote, mail);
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
