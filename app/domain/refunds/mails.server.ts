import type {
  BillingDocument,
  Dispute,
  Order,
  Payment,
  Refund,
  Tx,
} from "~/platform/db/client.server";
import { formatMoney } from "../basics/format";
import { documentNumber } from "../documents/document";
import { mailAgency, mailPayers } from "../mail/outbox.server";
import { orderFacts } from "../orders/mails.server";
import { adminOrderPath, orderPath } from "../orders/paths";
import { effectOnTime } from "../receivables/mails.server";
import type { Removal } from "../receivables/minutes.server";

interface RefundNews {
  order: Order;
  payment: Payment;
  refund: Refund;
  removal: Removal | null;
  creditNote: BillingDocument | null;
}

export async function mailRefund(
  tx: Tx,
  { order, payment, refund, removal, creditNote }: RefundNews,
): Promise<void> {
  const heading = `Your ${refund.kind} of ${formatMoney(refund.amountCents)}`;
  const route =
    payment.method === "stripe"
      ? "The money is on its way back to the card or account that you paid with."
      : "We have recorded this money as returned to you.";
  const noted: [string, string][] = creditNote ? [["Credit note", documentNumber(creditNote)]] : [];
  return mailPayers(tx, order.clientId, {
    subject: heading,
    heading,
    paragraphs: [route, effectOnTime(removal).join(" ") || "Your balance is unchanged."],
    facts: [...noted, ...(await orderFacts(tx, order))],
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
  const amount = formatMoney(dispute.amountCents, payment.currency);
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
