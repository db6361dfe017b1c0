import { db, type Order } from "~/platform/db/client.server";
import { isMailConfigured } from "~/platform/smtp.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { addDays } from "../basics/days";
import { formatDate } from "../basics/format";
import { invoiceLink } from "../mail/invoice-link.server";
import { invoiceAddresses } from "../mail/outbox.server";
import { exceptUntriedCards } from "../orders/card-plan.server";
import { PENDING_BANK_PAYMENTS } from "../orders/open-orders.server";
import { businessDate } from "../settings/books.server";
import { settings } from "../settings/store.server";
import { OPEN_DISPUTE } from "./reminders.server";

export interface Reminders {
  status: string;
  lastSentAt: string | null;
  /** Null where there is nothing to switch. */
  isOn: boolean | null;
}

/** How an issued invoice reaches its client, for the order's page. */
export interface Delivery {
  recipients: string[];
  canMail: boolean;
  link: string | null;
  /** Null unless it is open and has a due date. */
  reminders: Reminders | null;
}

function remindersOf(order: Order, dueOn: string, heldBy: string | null): Reminders {
  const steps = settings().invoices.reminderDays;
  const lastSentAt = order.remindedAt?.toISOString() ?? null;
  const fixed = (status: string): Reminders => ({ status, lastSentAt, isOn: null });
  if (order.isTest) return fixed("A test invoice gets none.");
  if (steps.length === 0) return fixed("They are turned off in Settings.");
  const next = steps.find((days) => days > order.remindedDays);
  if (next === undefined) return fixed("No more will be sent.");

  const date = addDays(dueOn, next);
  const isDue = date <= businessDate();
  if (!order.sendsReminders) {
    const status = `They are paused for this invoice.${isDue && !heldBy ? " Resuming them sends one now." : ""}`;
    return { status, lastSentAt, isOn: false };
  }
  const when = isDue ? "The next is about to go out." : `The next goes out on ${formatDate(date)}.`;
  return { status: heldBy ? `None is sent while ${heldBy}.` : when, lastSentAt, isOn: true };
}

/** Null for an order without an invoice, and for a client that has been closed. */
export async function deliveryOf(actor: Principal, orderId: string): Promise<Delivery | null> {
  authorize(actor, "payments.manage");
  const order = await db.order.findUnique({
    where: { id: orderId, documents: { some: { kind: "invoice" } }, client: { closedAt: null } },
    include: {
      attempts: PENDING_BANK_PAYMENTS,
      payments: { where: OPEN_DISPUTE, select: { id: true } },
    },
  });
  if (!order) return null;
  let heldBy = null;
  if (!(await db.order.count({ where: { id: orderId, ...exceptUntriedCards() } }))) {
    heldBy = "the saved card has yet to be charged";
  }
  if (order.attempts.length > 0) heldBy = "a bank payment is under way";
  if (order.payments.length > 0) heldBy = "a payment is disputed";
  return {
    recipients: await invoiceAddresses(db, order),
    canMail: isMailConfigured(),
    link: invoiceLink(order),
    reminders:
      order.status === "open" && order.dueOn ? remindersOf(order, order.dueOn, heldBy) : null,
  };
}
