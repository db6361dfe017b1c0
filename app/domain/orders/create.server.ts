import { now } from "~/platform/clock";
import type { Order, PaymentMethod, Tx } from "~/platform/db/client.server";
import { isStripeConfigured } from "~/platform/stripe.server";
import type { Principal } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { formatMoney } from "../basics/format";
import { NO_DEAL } from "../catalog/deal.server";
import { serviceName } from "../catalog/store.server";
import { issueDocument } from "../documents/issue.server";
import { settings } from "../settings/store.server";
import type { Item } from "./item.server";
import { isInvoiced } from "./labels";
import { mailInvoice } from "./mails.server";

/** The ways to pay that the shop offers, the usual one first. A client on terms may ask for an invoice. */
export function paymentMethods({ termsDays } = NO_DEAL): [PaymentMethod, ...PaymentMethod[]] {
  if (!isStripeConfigured()) return ["invoice"];
  const takesInvoice = settings().billing.offerInvoice || termsDays !== null;
  return takesInvoice ? ["stripe", "invoice"] : ["stripe"];
}

export type OrderTerms = Pick<Order, "clientId" | "personId" | "priceCents" | "method" | "isTest"> &
  Omit<Item, "lineId">;

/** Freezes the terms in an order. One that the client pays later also gets a mailed invoice. */
export async function createOrder(tx: Tx, actor: Principal, terms: OrderTerms): Promise<Order> {
  const { clientId, personId, method, isTest, ...sold } = terms;
  const { kind, service, product, productName, minutes, priceCents } = sold;
  const isBill = kind === "afterwards";
  const line = {
    service,
    product,
    minutes,
    description: productName,
    unitPriceCents: priceCents,
    netCents: priceCents,
  };
  const order = await tx.order.create({
    data: {
      clientId,
      personId,
      method,
      isTest,
      priceCents,
      origin: isBill ? "session" : "shop",
      createdAt: now(),
      lines: { create: { ...line, kind: isBill ? "work" : "hours" } },
    },
  });
  await recordAudit(tx, {
    actor,
    action: "order.placed",
    summary: `Ordered ${productName} of ${serviceName(service)} for ${formatMoney(priceCents)}`,
    clientId,
    subjectId: order.id,
    after: { ...sold, method, isTest },
  });
  if (isInvoiced(order)) {
    await mailInvoice(tx, order, await issueDocument(tx, order, "invoice"));
  }
  return order;
}
