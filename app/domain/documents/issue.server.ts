import { now } from "~/platform/clock";
import type {
  BillingDocument,
  Client,
  DocumentKind,
  Order,
  OrderLine,
  Tx,
} from "~/platform/db/client.server";
import { type ClientWithContact, readClient } from "../accounts/clients.server";
import { addDays, dateAt } from "../basics/days";
import { fullName } from "../basics/format";
import { serviceName } from "../catalog/store.server";
import { settings } from "../settings/store.server";
import type { DocumentLine, Party } from "./document";

const SERIES: Record<DocumentKind, string> = { invoice: "INV", receipt: "R" };

export function seller(): Party {
  const { site, billing } = settings();
  return {
    name: billing.legalName ?? site.name,
    company: null,
    address: billing.address ?? site.address,
    taxId: billing.taxId,
    email: site.email,
  };
}

export function buyer({ contact, ...client }: ClientWithContact): Party {
  return {
    name: client.billingName ?? client.name ?? fullName(contact),
    company: client.name ?? contact.company,
    address: client.billingAddress,
    taxId: client.billingTaxId,
    email: contact.email,
  };
}

function printed({ service, description, minutes, netCents }: OrderLine): DocumentLine {
  const title = service ? `${serviceName(service)} consulting` : description;
  return { title, detail: service ? description : "", minutes, amountCents: netCents };
}

/** How to pay by transfer, if this order can be paid that way. */
function transferInstructions(order: Order, { termsDays }: Client): string | null {
  const { invoiceInstructions, offerInvoice } = settings().billing;
  const takesTransfer = order.method === "invoice" || offerInvoice || termsDays !== null;
  return takesTransfer ? invoiceInstructions : null;
}

/** Gives an order its invoice or receipt, once. Numbers are gapless since they share `tx`. */
export async function issueDocument(
  tx: Tx,
  order: Order,
  kind: DocumentKind,
): Promise<BillingDocument> {
  const orderId = order.id;
  const existing = await tx.billingDocument.findUnique({
    where: { orderId_kind: { orderId, kind } },
  });
  if (existing) return existing;

  const series = order.isTest ? "TEST" : SERIES[kind];
  const { lastNumber } = await tx.documentCounter.upsert({
    where: { series },
    create: { series, lastNumber: 1 },
    update: { lastNumber: { increment: 1 } },
  });
  const lines = await tx.orderLine.findMany({ where: { orderId }, orderBy: { position: "asc" } });
  const client = await readClient(tx, order.clientId);
  const { timeZone } = settings().site;
  const days = kind === "invoice" ? client.termsDays : null;
  const dueOn = days === null ? null : addDays(dateAt(now(), timeZone), days);
  if (dueOn) await tx.order.update({ where: { id: orderId }, data: { dueOn } });
  return tx.billingDocument.create({
    data: {
      orderId,
      kind,
      series,
      number: lastNumber,
      seller: seller(),
      buyer: buyer(client),
      lines: lines.map(printed),
      totalCents: order.priceCents,
      currency: order.currency,
      instructions: kind === "invoice" ? transferInstructions(order, client) : null,
      dueOn,
      timeZone,
      issuedAt: now(),
    },
  });
}
