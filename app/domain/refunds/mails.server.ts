import type { Dispute, Order, Payment, Refund, Tx } from "~/platform/db/client.server";
import { formatCount, formatHours, formatMoney } from "../basics/format";
import { mailAgency, mailPayers } from "../mail/outbox.server";
import { orderFacts } from "../orders/mails.server";
import { adminOrderPath, orderPath } from "../orders/paths";
import type { Removal } from "./minutes.server";

interface RefundNews {
  order: Order;
  payment: Payment;
  refund: Refund;
  removal: Removal | null;
}

function effectOnTime(removal: Removal | null): string[] {
  const { removed = 0, cancelledSessions = 0 } = removal ?? {};
  const effects: string[] = [];
  if (removed > 0) effects.push(`We took ${formatHours(removed)} off your balance.`);
  if (cancelledSessions > 0) {
    effects.push(`We cancelled ${formatCount(cancelledSessions, "session")} that held the time.`);
  }
  return effects.length > 0 ? effects : ["Your balance is unchanged."];
}

export async function mailRefund(
  tx: Tx,
  { order, payment, refund, removal }: RefundNews,
): Promise<void> {
  const heading = `Your ${refund.kind} of ${formatMoney(refund.amountCents)}`;
  const route =
    payment.method === "stripe"
      ? "The money is on its way back to the card or account that you paid with."
      : "We have recorded this money as returned to you.";
  return mailPayers(tx, order.clientId, {
    subject: heading,
    heading,
    paragraphs: [route, effectOnTime(removal).join(" ")],
    facts: await orderFacts(tx, order),
    button: { label: "View your order", path: orderPath(order.id) },
  });
}

export async function mailRefundFailed(tx: Tx, order: Order, refund: Refund): Promise<void> {
  const heading = `Your ${refund.kind} of ${formatMoney(refund.amountCents)} did not go through`;
  return mailPayers(tx, order.clientId, {
    subject: heading,
    heading,
    paragraphs: [
      "Your bank did not accept it, so your order stands as it did before. We will be in touch.",
    ],
    facts: await orderFacts(tx, order),
    button: { label: "View your order", path: orderPath(order.id) },
  });
}

export function mailDisputeOpened(tx: Tx, payment: Payment, dispute: Dispute): Promise<void> {
  const amount = formatMoney(dispute.amountCents);
  const heading = dispute.isInquiry
    ? `The bank is asking about a payment of ${amount}`
    : `A payment of ${amount} is disputed`;
  return mailAgency(tx, {
    subject: heading,
    heading,
    paragraphs: [
      "Answer it in the Stripe Dashboard before its deadline. Until the bank decides, the hours that it paid for cannot be booked.",
    ],
    button: { label: "View the payment", path: adminOrderPath(payment.orderId) },
  });
}
