import type { BillingDocument, DocumentKind, Order, Tx } from "~/platform/db/client.server";
import type { ClientWithContact } from "../accounts/clients.server";
import { fullName } from "../basics/format";
import { siteFormats } from "../basics/formats";
import { freezePrintLook } from "../brand/print.server";
import { settings } from "../settings/store.server";
import type { DocumentContent, Party } from "./document";

const SERIES: Record<DocumentKind, string> = {
  invoice: "INV",
  receipt: "R",
  credit_note: "CN",
  credit_reversal: "CN",
};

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

export async function takeNumber(
  tx: Tx,
  series: string,
): Promise<{ series: string; number: number; prefix: string | null }> {
  const { lastNumber, prefix } = await tx.documentCounter.upsert({
    where: { series },
    create: { series, lastNumber: 1 },
    update: { lastNumber: { increment: 1 } },
  });
  return { series, number: lastNumber, prefix };
}

/** Numbers a document and stores it. Numbers are gapless since they share `tx`. */
export async function issueDocument(
  tx: Tx,
  order: Pick<Order, "id" | "isTest">,
  { taxes, details, timesheet, ...content }: DocumentContent,
): Promise<BillingDocument> {
  const numbered = await takeNumber(tx, order.isTest ? "TEST" : SERIES[content.kind]);
  return tx.billingDocument.create({
    data: {
      ...content,
      orderId: order.id,
      ...numbered,
      taxes: taxes ?? undefined,
      details: details ?? undefined,
      timesheet: timesheet ?? undefined,
      formats: siteFormats(),
      look: (await freezePrintLook(tx)) ?? undefined,
    },
  });
}
