import { now } from "~/platform/clock";
import type { Order, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { formatMoney } from "../basics/format";
import { mailInvoiceCancelled } from "./mails.server";

/** For callers that cannot wait for Stripe. The sweep then expires any open checkout. */
export async function markCancelled(tx: Tx, actor: Principal, order: Order): Promise<void> {
  await tx.order.update({
    where: { id: order.id, status: "open" },
    data: { status: "cancelled", cancelledAt: now() },
  });
  const invoice = await tx.billingDocument.findFirst({ where: { orderId: order.id } });
  if (invoice) await mailInvoiceCancelled(tx, order, invoice);
  await recordAudit(tx, {
    actor,
    action: "order.cancelled",
    summary: `Cancelled an order of ${formatMoney(order.priceCents)}`,
    clientId: order.clientId,
    subjectId: order.id,
    before: { status: "open" },
    after: { status: "cancelled" },
  });
}
