import { randomUUID } from "node:crypto";
import { now } from "~/platform/clock";
import { db, type Mail, transact } from "~/platform/db/client.server";
import { explainSmtpFailure } from "~/platform/smtp-failures.server";
import { smtpTransport } from "~/platform/smtp.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError } from "../basics/errors";
import { composeMessage } from "../mail/compose.server";
import type { MailContent } from "../mail/content";
import { MAIL_PRIORITY } from "../mail/outbox.server";
import { documentPdf } from "../orders/document-pdf.server";
import { settings, siteUrl } from "../settings/store.server";

/** By the mail's id, so that a double click waits for the first one's answer. */
const underWay = new Map<string, Promise<void>>();

function testMail(id: string, to: { id: string; email: string }): Mail & { content: MailContent } {
  return {
    id,
    userId: to.id,
    recipient: to.email,
    subject: `Test message from ${settings().site.name}`,
    content: {
      heading: "Your mail works",
      paragraphs: [
        "Clients get their links, receipts and reminders the same way. If this landed in spam, check your domain's SPF and DKIM records with your mail provider.",
      ],
      button: { label: "Open the admin panel", path: "/admin" },
    },
    status: "sent",
    priority: MAIL_PRIORITY.awaited,
    attempts: 1,
    lastError: null,
    bouncedAt: null,
    createdAt: now(),
    nextAttemptAt: now(),
    sentAt: now(),
  };
}

async function sendOnce(actor: Principal, mail: ReturnType<typeof testMail>): Promise<void> {
  if (await db.mail.findUnique({ where: { id: mail.id }, select: { id: true } })) return;
  const transport = smtpTransport(siteUrl());
  if (!transport) throw new DomainError("SMTP_URL is not set on the server.");
  const message = await composeMessage(mail, (documentId) => documentPdf(actor, documentId));
  try {
    await transport.sendMail(message);
  } catch (error) {
    throw new DomainError(explainSmtpFailure(error));
  }
  await transact(async (tx) => {
    await tx.mail.create({ data: mail, select: { id: true } });
    await recordAudit(tx, { actor, action: "mail.tested", summary: "Sent a test message" });
  });
}

/**
 * Passes the outbox by, so that the answer is the mail server's own: it returns once the server
 * has taken the message, and otherwise throws the reason and does not try again.
 */
export async function sendTestMail(
  actor: Principal,
  to: { id: string; email: string },
): Promise<void> {
  authorize(actor, "site.manage");
  const id = actor.submissionKey ?? randomUUID();
  const sending =
    underWay.get(id) ?? sendOnce(actor, testMail(id, to)).finally(() => underWay.delete(id));
  underWay.set(id, sending);
  await sending;
}
