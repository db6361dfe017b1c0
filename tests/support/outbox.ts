import { onTestFinished } from "vitest";
import { type NewMail, queueMail } from "~/domain/mail/outbox.server";
import { deliverDueMail } from "~/domain/system/mail.server";
import { db, type Mail, transact } from "~/platform/db/client.server";
import {
  linkIn,
  type Mailbox,
  type MailboxOptions,
  startMailbox,
} from "../../sandbox/stand-ins/smtp";
import { freshDatabase } from "./domain";

export async function openMailbox(port?: number, options?: MailboxOptions): Promise<Mailbox> {
  const mailbox = await startMailbox(port, options);
  onTestFinished(() => mailbox.close());
  return mailbox;
}

/** A fresh database whose mail goes to the mailbox returned. */
export async function freshOutbox(env: Record<string, string> = {}): Promise<Mailbox> {
  const mailbox = await openMailbox();
  await freshDatabase({ SMTP_URL: mailbox.url, ...env });
  return mailbox;
}

export function queue(mail: Partial<NewMail> = {}, email = "client@example.com"): Promise<void> {
  const whole = { subject: "Hello", heading: "Hello", paragraphs: [], ...mail };
  return transact((tx) => queueMail(tx, { email }, whole));
}

export function onlyMail(): Promise<Mail> {
  return db.mail.findFirstOrThrow();
}

/** Sends what is due, and returns the token in the last link that the address got. */
export async function tokenMailedTo(mailbox: Mailbox, address: string): Promise<string> {
  await deliverDueMail();
  const mail = mailbox.received.findLast(
    ({ recipients, text }) => recipients.includes(address) && text?.includes("token="),
  );
  return new URL(linkIn(mail!)).searchParams.get("token")!;
}
