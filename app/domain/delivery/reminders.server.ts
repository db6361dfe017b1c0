import { now } from "~/platform/clock";
import { db, type Prisma, transact, type Tx } from "~/platform/db/client.server";
import { giveWay } from "~/platform/give-way.server";
import { type Principal, SYSTEM } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { addDays } from "../basics/days";
import { DomainError } from "../basics/errors";
import { documentNumber } from "../documents/document";
import type { MailContent } from "../mail/content";
import { exceptUntriedCards } from "../orders/card-plan.server";
import { mailOverdue } from "../orders/invoice-mails.server";
import { OWED } from "../orders/open-orders.server";
import { businessDate } from "../settings/books.server";
import { changeSettings, readSettings, settings } from "../settings/store.server";
import { findInvoice } from "./invoices.server";

const BATCH_SIZE = 50;

export const OPEN_DISPUTE = {
  disputes: { some: { status: "open" } },
} satisfies Prisma.PaymentWhereInput;

/** `OWED` leaves out an invoice whose bank payment is under way. */
function remindable(): Prisma.OrderWhereInput {
  return {
    ...OWED,
    ...exceptUntriedCards(),
    sendsReminders: true,
    isTest: false,
    payments: { none: OPEN_DISPUTE },
  };
}

/** Invoices that have reached that many days past their due date, and have not heard of it. */
function reached(days: number): Prisma.OrderWhereInput {
  return { dueOn: { lte: addDays(businessDate(), -days) }, remindedDays: { lt: days } };
}

async function remind(tx: Tx, orderId: string, days: number): Promise<void> {
  const { order, invoice } = await findInvoice(tx, orderId);
  await tx.order.update({
    where: { id: orderId },
    data: { remindedAt: now(), remindedDays: days },
  });
  await mailOverdue(tx, order, invoice, days);
  await recordAudit(tx, {
    actor: SYSTEM,
    action: "delivery.reminded",
    summary: `Sent a reminder of invoice ${documentNumber(invoice)}`,
    clientId: order.clientId,
    subjectId: orderId,
  });
}

/** The latest step goes first and stands for those before it, so after downtime only it is sent. */
export async function sendInvoiceReminders(): Promise<void> {
  for (const days of settings().invoices.reminderDays.toReversed()) {
    const query = {
      where: { ...remindable(), ...reached(days) },
      select: { id: true },
      take: BATCH_SIZE,
    };
    while (await db.order.findFirst({ ...query, take: 1 })) {
      await transact(async (tx) => {
        for (const { id } of await tx.order.findMany(query)) await remind(tx, id, days);
      });
      await giveWay();
    }
  }
}

/** A reminder may wait in the outbox while the invoice is paid, paused or reminded of again. */
export async function isOvertakenReminder({ reminder }: MailContent): Promise<boolean> {
  if (!reminder) return false;
  if (settings().invoices.reminderDays.length === 0) return true;
  const { orderId: id, outstandingCents, days: remindedDays } = reminder;
  return (
    (await db.order.count({ where: { ...remindable(), id, outstandingCents, remindedDays } })) === 0
  );
}

/** For a restored database, whose site went on reminding after the backup. */
export async function skipPastInvoiceReminders(tx: Tx): Promise<void> {
  for (const days of (await readSettings(tx, "invoices")).reminderDays) {
    await tx.order.updateMany({
      where: { status: "open", sendsReminders: true, ...reached(days) },
      data: { remindedDays: days },
    });
  }
}

export async function switchReminders(change: {
  actor: Principal;
  orderId: string;
  isOn: boolean;
}): Promise<void> {
  const { actor, orderId, isOn } = change;
  authorize(actor, "payments.manage");
  await transact(async (tx) => {
    const { order, invoice } = await findInvoice(tx, orderId);
    if (order.status !== "open")
      throw new DomainError("Nothing is due on this invoice, so it gets no reminders.");
    if (!order.dueOn)
      throw new DomainError("This invoice has no due date, so it gets no reminders.");
    if (order.sendsReminders === isOn) return;
    await tx.order.update({ where: { id: orderId }, data: { sendsReminders: isOn } });
    await recordAudit(tx, {
      actor,
      action: isOn ? "delivery.resumed" : "delivery.paused",
      summary: `${isOn ? "Turned on" : "Paused"} the reminders of invoice ${documentNumber(invoice)}`,
      clientId: order.clientId,
      subjectId: orderId,
    });
  });
}

export async function setReminderDays(actor: Principal, reminderDays: number[]): Promise<void> {
  authorize(actor, "site.manage");
  await transact((tx) =>
    changeSettings(tx, { actor, section: "invoices", values: { reminderDays } }),
  );
}
