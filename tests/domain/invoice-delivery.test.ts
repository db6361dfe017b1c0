import { describe, expect, test } from "vitest";
import { asStaff, SYSTEM } from "~/domain/access/principal";
import { searchPanel } from "~/domain/clients/search-panel.server";
import {
  linkedInvoice,
  linkedPdf,
  payByLink,
  returnByLink,
} from "~/domain/delivery/by-link.server";
import { deliveryOf } from "~/domain/delivery/card.server";
import { reminderDaysField } from "~/domain/delivery/reminder-days";
import {
  sendInvoiceReminders,
  setReminderDays,
  switchReminders,
} from "~/domain/delivery/reminders.server";
import { switchLink } from "~/domain/delivery/send.server";
import { numberingSchema, setInvoiceNumbering } from "~/domain/documents/numbering.server";
import { cancelOrder } from "~/domain/payments/close-order.server";
import { markOrderPaid } from "~/domain/payments/record-payment.server";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { siteUrl } from "~/domain/settings/store.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { deliverDueMail } from "~/domain/system/mail.server";
import { DAY_MS, now, setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { checkout, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { linkIn } from "../../sandbox/stand-ins/smtp";
import { freshDatabase, freshShop } from "../support/domain";
import { issueInvoice, linkTokenOf } from "../support/invoicing";
import { freshOutbox } from "../support/outbox";

const actor = SYSTEM;
const ISSUED = new Date("2027-03-01T17:00Z");
const goTo = (days: number) => setClock(new Date(ISSUED.getTime() + days * DAY_MS));
const reminders = () => db.mail.count({ where: { subject: { startsWith: "Reminder" } } });

async function remindersOn(days: number): Promise<number> {
  goTo(days);
  const before = await reminders();
  await sendInvoiceReminders();
  await sendInvoiceReminders();
  return (await reminders()) - before;
}

describe("an invoice's link", () => {
  test("goes out with the PDF to payers and extra addresses, and is stored nowhere", async () => {
    const mailbox = await freshOutbox();
    const client = await makeClient();
    await db.invoiceRecipient.create({
      data: { clientId: client.clientId, email: "payables@example.com" },
    });
    const orderId = await issueInvoice(client);
    await cancelOrder({ actor, orderId });
    await deliverDueMail();
    const token = await linkTokenOf(orderId);
    expect(mailbox.received.map(({ attachments }) => attachments[0]?.filename)).toEqual(
      ["invoice-INV", "invoice-INV", "credit-note-CN", "credit-note-CN"].map(
        (name) => `${name}-00001.pdf`,
      ),
    );
    for (const mail of mailbox.received)
      expect(linkIn(mail)).toBe(siteUrl(`/invoice?token=${token}`));
    const stored = [
      await db.mail.findMany(),
      await db.auditEvent.findMany(),
      await db.order.findMany(),
    ];
    expect(JSON.stringify(stored)).not.toContain(token.split(".")[1]);
  });

  test("opens its own invoice only, until it is renewed or revoked, or its client is closed", async () => {
    await freshDatabase();
    const client = await makeClient();
    const [orderId, otherId] = [await issueInvoice(client), await issueInvoice(client)];
    const token = await linkTokenOf(orderId);
    const other = await db.billingDocument.findFirstOrThrow({ where: { orderId: otherId } });
    expect(await linkedInvoice(token)).toMatchObject({ number: "INV-00001" });
    await expect(linkedPdf(token, other.id)).rejects.toThrow("not found");
    for (const wrong of ["", orderId, `${token}x`, token.replace(orderId, otherId)]) {
      expect(await linkedInvoice(wrong)).toBeNull();
    }

    await switchLink({ actor, orderId, isOn: true });
    const renewed = await linkTokenOf(orderId);
    expect(await linkedInvoice(token)).toBeNull();
    expect(await linkedInvoice(renewed)).not.toBeNull();
    await switchLink({ actor, orderId, isOn: false });
    await expect(payByLink(renewed)).rejects.toThrow("withdrawn");

    const last = await linkTokenOf(otherId);
    await deleteUser({ actor: asStaff(await makeAdmin()), userId: client.id });
    expect(await linkedInvoice(last)).toBeNull();
  });

  test("is left out of a mail that waited while it was revoked", async () => {
    const mailbox = await freshOutbox();
    await switchLink({ actor, orderId: await issueInvoice(await makeClient()), isOn: false });
    await deliverDueMail();
    expect(mailbox.received[0]!.text).not.toContain("token=");
  });

  test("gets a checkout of its own, whose outcome is told even once it is revoked", async () => {
    const stripe = await freshShop();
    const orderId = await issueInvoice(await makeClient());
    const token = await linkTokenOf(orderId);
    const inPortal = await checkout(orderId);
    const checkoutUrl = await payByLink(token);
    expect(await payByLink(token)).toBe(checkoutUrl);
    const id = (await db.paymentAttempt.findFirstOrThrow({ where: { checkoutUrl } }))
      .checkoutSessionId!;
    expect(id).not.toBe(inPortal);
    await stripe.pay(id);
    await switchLink({ actor, orderId, isOn: false });
    expect(await returnByLink(token, id)).toEqual({ outcome: "paid", invoicePath: null });
  });
});

describe("reminders", () => {
  test("go once each, 1, 7 and 14 days after the due date", async () => {
    await freshDatabase();
    goTo(0);
    await issueInvoice(await makeClient());
    const sent = [];
    for (const day of [0, 1, 2, 6, 7, 13, 14, 15, 90]) sent.push(await remindersOn(day));
    expect(sent).toEqual([0, 1, 0, 0, 1, 0, 1, 0, 0]);
  });

  test("send only the latest after downtime, of the site or of its mail", async () => {
    const mailbox = await freshOutbox();
    goTo(0);
    const orderId = await issueInvoice(await makeClient());
    expect([await remindersOn(8), await remindersOn(9)]).toEqual([1, 0]);
    await markOrderPaid({ actor, orderId, amountCents: 40_000 });
    expect(await remindersOn(20)).toBe(1);
    await deliverDueMail();
    const sent = mailbox.received.filter(({ subject }) => subject?.startsWith("Reminder"));
    expect(sent.map(({ text }) => text?.split("\n")[0])).toEqual(["$600.00 is overdue"]);
    expect(sent[0]!.attachments).toHaveLength(1);
  });

  test("stop on payment, even one that waits in the outbox", async () => {
    const mailbox = await freshOutbox();
    goTo(0);
    const orderId = await issueInvoice(await makeClient());
    expect(await remindersOn(1)).toBe(1);
    await markOrderPaid({ actor, orderId });
    expect(await remindersOn(7)).toBe(0);
    await deliverDueMail();
    expect(mailbox.received.map(({ subject }) => subject?.split(" ")[0])).toEqual([
      "Invoice",
      "Receipt",
    ]);
  });

  test("wait while they are paused or off, a payment is disputed or a bank is paying", async () => {
    await freshDatabase();
    goTo(0);
    const orderId = await issueInvoice(await makeClient());
    await switchReminders({ actor, orderId, isOn: false });
    expect(await remindersOn(1)).toBe(0);
    await switchReminders({ actor, orderId, isOn: true });
    await setReminderDays(actor, []);
    expect(await remindersOn(1)).toBe(0);
    await setReminderDays(actor, [1]);

    await db.paymentAttempt.create({
      data: { orderId, status: "processing", createdAt: now(), expiresAt: now() },
    });
    expect(await remindersOn(1)).toBe(0);
    await db.paymentAttempt.deleteMany();
    await markOrderPaid({ actor, orderId, amountCents: 100 });
    const { id: paymentId } = await db.payment.findFirstOrThrow();
    await db.dispute.create({
      data: {
        id: "dp",
        paymentId,
        amountCents: 100,
        reason: "general",
        status: "open",
        openedAt: now(),
      },
    });
    expect(await remindersOn(1)).toBe(0);
    expect((await deliveryOf(actor, orderId))?.reminders?.status).toContain("disputed");
    await db.dispute.updateMany({ data: { status: "won" } });
    expect(await remindersOn(1)).toBe(1);
  });

  test("never go for a test invoice", async () => {
    await freshDatabase();
    goTo(0);
    await issueInvoice(await makeClient(), { isTest: true });
    expect(await remindersOn(1)).toBe(0);
  });

  test.each([
    ["7, 1 and 14 7", [1, 7, 14]],
    ["", []],
    ["0", undefined],
    ["1.5", undefined],
    ["weekly", undefined],
  ])("days typed as %j are %j", (typed, days) => {
    expect(reminderDaysField.safeParse(typed).data).toEqual(days);
  });
});

describe("numbering", () => {
  test("starts where the owner says, is searchable, and is then fixed", async () => {
    await freshDatabase();
    await setInvoiceNumbering(actor, { prefix: "X-", nextNumber: 9000 });
    await setInvoiceNumbering(actor, { prefix: "RE-2027/", nextNumber: 1042 });
    expect(await checkIntegrity()).toEqual([]);
    const orderId = await issueInvoice(await makeClient());
    for (const search of ["RE-2027/01042", "re 2027 1042", "1042"]) {
      expect((await searchPanel(actor, search))[0]!.hits).toMatchObject([
        { title: "Invoice RE-2027/01042" },
      ]);
    }
    expect((await linkedPdf(await linkTokenOf(orderId), null)).fileName).toBe(
      "invoice-RE-2027-01042.pdf",
    );
    await expect(setInvoiceNumbering(actor, { prefix: "A", nextNumber: 1 })).rejects.toThrow(
      "has been issued",
    );
    expect(await checkIntegrity()).toEqual([]);
  });

  test.each(["CN-", "r", "TEST-", "R-0", "A B", "<b>"])("refuses the prefix %j", (prefix) => {
    expect(numberingSchema.safeParse({ prefix, nextNumber: "1" }).success).toBe(false);
  });
});
