import { SYSTEM } from "~/domain/access/principal";
import { contentOf, documentNumber } from "~/domain/documents/document";
import type { LineInput } from "~/domain/orders/lines";
import { adminOrder } from "~/domain/payments/details.server";
import { markOrderPaid } from "~/domain/payments/record-payment.server";
import { type InvoiceRequest, writeInvoice } from "~/domain/receivables/issue.server";
import { db, type DocumentKind, type Prisma, type User } from "~/platform/db/client.server";
import { configure } from "../../sandbox/samples/factories";

export const VAT = { name: "VAT", rate: 19_000 };
export const QUEBEC = { name: "GST", rate: 5000, secondName: "QST", secondRate: 9975 };

/** Adds a rate and makes it the site's default. */
export async function taxSiteAt(data: Prisma.TaxRateCreateInput): Promise<string> {
  const { id } = await db.taxRate.create({ data });
  await configure("tax", { defaultRateId: id });
  return id;
}

export function fee(unitPriceCents: number, more: Partial<LineInput> = {}): LineInput {
  return { description: "Project fee", unitPriceCents, ...more };
}

/** At $150 an hour. */
export function hours(count: number, more: Partial<LineInput> = {}): LineInput {
  const time = { kind: "hours", service: "web-development", quantity: count * 1000 } as const;
  return { ...time, description: "Hours", unitPriceCents: 15_000, ...more };
}

/** Issues an invoice, and returns its order's id. */
export async function invoice(
  { clientId }: User,
  lines: LineInput[],
  more: Partial<InvoiceRequest> = {},
): Promise<string> {
  return (await writeInvoice({ actor: SYSTEM, clientId, lines, intent: "issue", ...more })).orderId;
}

/** Records a bank transfer, and returns the payment's id. */
export async function transfer(orderId: string, amountCents?: number): Promise<string> {
  await markOrderPaid({ actor: SYSTEM, orderId, amountCents });
  return (await db.payment.findFirstOrThrow({ where: { orderId }, orderBy: { id: "desc" } })).id;
}

/** Such as `["part paid", 69_000]`. */
export async function standingOf(orderId: string) {
  const { standing, outstandingCents } = await adminOrder(SYSTEM, orderId);
  return [standing, outstandingCents];
}

export async function documentsOf(orderId: string, kind?: DocumentKind) {
  const documents = await db.billingDocument.findMany({
    where: { orderId, kind },
    orderBy: { id: "asc" },
  });
  return documents.map((document) => ({
    ...contentOf(document),
    number: documentNumber(document),
    voidedAt: document.voidedAt,
  }));
}
