import { randomUUID } from "node:crypto";
import { now } from "~/platform/clock";
import type { BillingDocument, Order, PaymentMethod, Tx } from "~/platform/db/client.server";
import { isStripeConfigured } from "~/platform/stripe.server";
import type { Principal } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { formatMoney } from "../basics/format";
import { siteCurrency } from "../basics/formats";
import { NO_DEAL, readDeal } from "../catalog/deal.server";
import { serviceName } from "../catalog/store.server";
import { issueDocument } from "../documents/issue.server";
import { recordEvent } from "../events/record.server";
import { settings } from "../settings/store.server";
import type { TaxedPrice } from "../tax/compute";
import { figuresOf } from "./books";
import { readBooks } from "./books.server";
import { invoiceContent } from "./contents.server";
import { mailInvoice } from "./invoice-mails.server";
import type { Item } from "./item.server";
import { isInvoiced } from "./labels";
import type { LineDiscount } from "./line-discount";

/** The ways to pay that the shop offers, the usual one first. A client on terms may ask for an invoice. */
export function paymentMethods({ termsDays } = NO_DEAL): [PaymentMethod, ...PaymentMethod[]] {
  if (!isStripeConfigured()) return ["invoice"];
  const takesInvoice = settings().billing.offerInvoice || termsDays !== null;
  return takesInvoice ? ["stripe", "invoice"] : ["stripe"];
}

/** One thing that the shop sells, or the bill for one session. */
export interface OrderTerms
  extends Pick<Order, "clientId" | "personId" | "method" | "isTest">, Item {
  service: string;
  /** After any discount. */
  price: TaxedPrice;
  /** `waivedCents` of it came off only because they were too little to charge. */
  discount?: LineDiscount & { codeId: string; waivedCents: number };
  /** For the first month of a plan. */
  period?: { retainerId: string; periodStartsOn: string };
}

/** A retainer's hours open with their period, but those of one from the shop only once it is paid. */
export function opensHoursAtOnce({ retainerId, origin }: Order, termsDays: number | null): boolean {
  return retainerId ? origin !== "shop" : termsDays !== null;
}

/** Gives an order its invoice, which freezes all that is printed, and mails it. */
export async function sendInvoice(tx: Tx, orderId: string): Promise<BillingDocument> {
  const books = await readBooks(tx, orderId);
  const content = await invoiceContent(tx, books);
  const { termsDays } = await readDeal(tx, books.clientId);
  const order = await tx.order.update({
    where: { id: orderId },
    data: {
      status: "open",
      outstandingCents: figuresOf(books).outstandingCents,
      isOnTerms: opensHoursAtOnce(books, termsDays),
      dueOn: content.dueOn,
      linkSalt: randomUUID(),
      sendsReminders: true,
    },
  });
  const invoice = await issueDocument(tx, order, content);
  await mailInvoice(tx, order, invoice);
  await recordEvent(tx, { type: "order.invoiced", clientId: order.clientId, subjectId: orderId });
  return invoice;
}

/**
 * Freezes the terms in an order of one line. One that the client pays later
 * also gets a mailed invoice.
 */
export async function createOrder(tx: Tx, actor: Principal, terms: OrderTerms): Promise<Order> {
  const { clientId, personId, method, isTest, kind, service, product, productName, minutes } =
    terms;
  const { netCents, taxes, totalCents } = terms.price;
  const { discount } = terms;
  const isBill = kind === "afterwards";
  const line = {
    service,
    product,
    minutes,
    description: productName,
    serviceName: serviceName(service),
    validMonths: terms.validMonths,
    unitPriceCents: netCents,
    netCents,
    discountCode: discount?.code,
    discountCents: discount?.cents,
    taxRateId: taxes?.parts[0]?.rateId,
    // A test buys plain test hours, so its retainer never begins.
    isRetainerFee: terms.period !== undefined && !isTest,
  };
  const order = await tx.order.create({
    data: {
      ...terms.period,
      clientId,
      personId,
      currency: siteCurrency(),
      method,
      isTest,
      priceCents: totalCents,
      outstandingCents: totalCents,
      taxCents: totalCents - netCents,
      taxes: taxes ?? undefined,
      discountCodeId: discount?.codeId,
      origin: isBill ? "session" : "shop",
      createdAt: now(),
      lines: { create: { ...line, kind: isBill ? "work" : "hours" } },
    },
  });
  const withCode = discount ? `, with the code ${discount.code}` : "";
  await recordAudit(tx, {
    actor,
    action: "order.placed",
    summary: `Ordered ${productName} of ${serviceName(service)} for ${formatMoney(totalCents)}${withCode}`,
    clientId,
    subjectId: order.id,
    after: { service, product, kind, productName, minutes, priceCents: totalCents, method, isTest },
  });
  if (isInvoiced(order)) await sendInvoice(tx, order.id);
  return order;
}
