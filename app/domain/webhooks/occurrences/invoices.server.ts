import type { Event, Tx } from "~/platform/db/client.server";
import { currencyCode } from "../../basics/currency";
import { formatDate, formatMoney } from "../../basics/format";
import { documentNumber, NUMBER_COLUMNS } from "../../documents/document";
import { type Books, creditsInForce, figuresOf, paymentsApplied } from "../../orders/books";
import { BOOKS } from "../../orders/books.server";
import { adminOrderPath } from "../../orders/paths";
import { readFact } from "../../settings/facts.server";
import { siteUrl } from "../../settings/store.server";
import { namedClient } from "./client.server";
import type { Describe, Occurrence } from "./occurrence";

interface Invoice extends Omit<Occurrence, "summary"> {
  order: Books;
  /** Such as "Invoice INV-0042 for Acme". */
  title: string;
}

/** Null for a test. A purchase by card is never invoiced, so it has only its payment's id. */
async function invoiceOf(reader: Tx, { subjectId }: Event): Promise<Invoice | null> {
  const order = await reader.order.findUnique({
    where: { id: subjectId ?? "", isTest: false },
    include: { ...BOOKS, documents: { where: { kind: "invoice" }, select: NUMBER_COLUMNS } },
  });
  const client = order && (await namedClient(reader, order.clientId));
  if (!order || !client) return null;
  const [document] = order.documents;
  const number = document ? documentNumber(document) : null;
  return {
    order,
    title: number ? `Invoice ${number} for ${client.name}` : `Purchase by ${client.name}`,
    about: client.about,
    data: {
      invoiceId: document ? order.id : null,
      number,
      ...client.data,
      currency: currencyCode(order.currency),
      totalCents: order.priceCents,
      taxCents: order.taxCents,
      paidCents: figuresOf(order).paidCents,
      outstandingCents: order.outstandingCents,
      dueOn: order.dueOn,
      url: siteUrl(adminOrderPath(order.id)),
    },
  };
}

export const describeIssued: Describe = async (reader, event) => {
  const invoice = await invoiceOf(reader, event);
  if (!invoice) return null;
  const { order, title, data, about } = invoice;
  const due = order.dueOn ? `, due ${formatDate(order.dueOn)}` : "";
  const total = formatMoney(order.priceCents, order.currency);
  return { data, about, summary: `${title} was issued: ${total}${due}` };
};

export const describeOverdue: Describe = async (reader, event) => {
  const invoice = await invoiceOf(reader, event);
  if (invoice?.order.status !== "open") return null;
  const { order, title, data, about } = invoice;
  const owed = formatMoney(order.outstandingCents, order.currency);
  return { data, about, summary: `${title} is overdue: ${owed} outstanding` };
};

/** After a restore, the payments that Stripe took since the backup are recorded a second time. */
async function isDuringRecovery(reader: Tx, { id }: Event): Promise<boolean> {
  const restore = await readFact(reader, "lastRestore");
  if (!restore) return false;
  if (restore.stripeUncheckedSince) return true;
  return (await reader.event.count({ where: { id: { gt: id }, type: "backup.reconciled" } })) > 0;
}

export const describePaid: Describe = async (reader, event) => {
  const invoice = await invoiceOf(reader, event);
  if (invoice?.order.status !== "paid") return null;
  const { order, title, data, about } = invoice;
  // Writing off the rest of an invoice closes it, but does not pay it.
  if (creditsInForce(order).at(-1)?.kind === "write_off") return null;
  const payment = paymentsApplied(order).at(-1);
  if (payment?.method === "stripe" && (await isDuringRecovery(reader, event))) return null;
  const paid = formatMoney(figuresOf(order).paidCents, order.currency);
  return {
    data: { ...data, paymentId: payment?.id ?? null },
    about,
    summary: `${title} was paid: ${paid}`,
  };
};
