import { now } from "~/platform/clock";
import type { BillingDocument, DocumentKind, Order, Tx, User } from "~/platform/db/client.server";
import { fullName } from "../basics/format";
import { settings } from "../settings/store.server";
import type { Party } from "./document";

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

export function buyer(user: User): Party {
  return {
    name: user.billingName ?? fullName(user),
    company: user.company,
    address: user.billingAddress,
    taxId: user.billingTaxId,
    email: user.email,
  };
}

/** How to pay by transfer, if this order can be paid that way. */
function transferInstructions(order: Order): string | null {
  const { invoiceInstructions, offerInvoice } = settings().billing;
  return order.method === "invoice" || offerInvoice ? invoiceInstructions : null;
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
  const user = await tx.user.findUniqueOrThrow({ where: { id: order.userId } });
  return tx.billingDocument.create({
    data: {
      orderId,
      kind,
      series,
      number: lastNumber,
      seller: seller(),
      buyer: buyer(user),
      instructions: kind === "invoice" ? transferInstructions(order) : null,
      timeZone: settings().site.timeZone,
      issuedAt: now(),
    },
  });
}
