import { now } from "~/platform/clock";
import type { Order, Payment, Prisma, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { formatMoney } from "../basics/format";
import { documentNumber } from "../documents/document";
import { issueDocument } from "../documents/issue.server";
import { createLot } from "../ledger/entries.server";
import { readItem } from "../orders/item.server";
import { mailReceipt } from "../orders/mails.server";
import { createPrepaidSession } from "../sessions/create.server";

type PaymentDetails = Pick<
  Prisma.PaymentUncheckedCreateInput,
  "method" | "checkoutSessionId" | "paymentIntentId" | "livemode" | "reference"
>;

async function grantMinutes(tx: Tx, actor: Principal, order: Order): Promise<void> {
  const { clientId, personId, isTest } = order;
  const { kind, lineId, service, minutes, productName } = await readItem(tx, order);
  if (kind === "afterwards") return;
  const purchased = { actor, clientId, service, isTest, minutes };
  const lot = await createLot(tx, {
    ...purchased,
    source: "purchase",
    orderId: order.id,
    lineId,
    label: productName,
    priceCents: order.priceCents,
    reason: `Purchased ${productName}`,
  });
  if (kind === "minutes") {
    const purchase = { orderId: order.id, lotId: lot.id, packageName: productName };
    await createPrepaidSession(tx, { ...purchased, personId, purchase });
  }
}

/** Everything that follows from an open order having its payment, however the money came. */
export async function completeOrder(
  tx: Tx,
  { actor, order, payment }: { actor: Principal; order: Order; payment: Payment },
): Promise<void> {
  await tx.order.update({
    where: { id: order.id, status: "open" },
    data: { status: "paid", method: payment.method, paidAt: payment.receivedAt },
  });
  await grantMinutes(tx, actor, order);

  const receipt = await issueDocument(tx, order, "receipt");
  await mailReceipt(tx, order, receipt);
  await recordAudit(tx, {
    actor,
    action: "order.paid",
    summary: `Received ${formatMoney(order.priceCents)}, receipt ${documentNumber(receipt)}`,
    clientId: order.clientId,
    subjectId: order.id,
    before: { status: "open" },
    after: { status: "paid", method: payment.method, paymentId: payment.id },
  });
}

/** Records that an open order was paid in full just now, and completes it. */
export async function settleOrder(
  tx: Tx,
  { actor, order, payment: details }: { actor: Principal; order: Order; payment: PaymentDetails },
): Promise<void> {
  const payment = await tx.payment.create({
    data: {
      ...details,
      orderId: order.id,
      amountCents: order.priceCents,
      settlesOrder: true,
      isTest: order.isTest,
      receivedAt: now(),
    },
  });
  await completeOrder(tx, { actor, order, payment });
}
