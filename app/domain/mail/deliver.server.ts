import type { SendMailOptions, Transporter } from "nodemailer";
import { announceChange } from "~/platform/changes.server";
import { fromNow, HOUR_MS, now, SECOND_MS } from "~/platform/clock";
import { db, type Mail, transact } from "~/platform/db/client.server";
import { env } from "~/platform/env.server";
import { errorMessage, log } from "~/platform/log.server";
import { classifySmtpFailure, type SmtpFailure, smtpTransport } from "~/platform/smtp.server";
import { issueLink } from "../accounts/links.server";
import { settings, siteUrl } from "../settings/store.server";
import type { MailContent } from "./content";
import { renderMail } from "./render";

const BATCH_SIZE = 20;
/** With the delays below, about four days of trying. */
const MAX_ATTEMPTS = 100;

function retryDelayMs(attempts: number): number {
  return Math.min(5 * SECOND_MS * 2 ** (attempts - 1), HOUR_MS);
}

async function buttonUrl(mail: Mail, button: NonNullable<MailContent["button"]>): Promise<string> {
  if ("path" in button) return siteUrl(button.path);
  const { userId } = mail;
  if (!userId) throw new Error("A mail with a single-use link needs a user.");
  return transact((tx) => issueLink(tx, userId, button.link));
}

/** The id stays the same over retries, so that a mailbox can drop a duplicate. */
function threadHeaders(mail: Mail, thread: MailContent["thread"]): SendMailOptions {
  const toMessageId = (id: string): string => `<${id}@${new URL(siteUrl()).hostname}>`;
  if (!thread) return { messageId: toMessageId(mail.id) };
  const first = toMessageId(thread.id);
  if (thread.isFirst) return { messageId: first };
  return { messageId: toMessageId(mail.id), inReplyTo: first, references: first };
}

async function composeMessage(mail: Mail): Promise<SendMailOptions> {
  const content = mail.content as MailContent;
  const { site } = settings();
  const button = content.button
    ? { label: content.button.label, url: await buttonUrl(mail, content.button) }
    : null;
  return {
    from: env().MAIL_FROM ?? { name: site.name, address: site.email },
    to: { name: "", address: mail.recipient },
    replyTo: { name: "", address: content.replyTo ?? site.email },
    subject: mail.subject,
    icalEvent: content.invitation,
    ...threadHeaders(mail, content.thread),
    ...renderMail(content, site, button),
  };
}

/** A spam filter may quote the link that it objects to, and admins can read its answer. */
function withoutTokens(message: string): string {
  return message.replace(/token=\S+/gi, "token=(hidden)");
}

async function recordFailure(mail: Mail, error: unknown): Promise<SmtpFailure> {
  const failure = classifySmtpFailure(error);
  const attempts = mail.attempts + 1;
  const givesUp = failure === "message-refused" || attempts >= MAX_ATTEMPTS;
  await db.mail.updateMany({
    where: { id: mail.id },
    data: {
      attempts,
      status: givesUp ? "failed" : "queued",
      lastError: withoutTokens(errorMessage(error)),
      nextAttemptAt: fromNow(retryDelayMs(attempts)),
    },
  });
  log.warn({ mailId: mail.id, failure, attempts }, "mail not sent");
  return failure;
}

async function send(transport: Transporter, mail: Mail): Promise<SmtpFailure | null> {
  try {
    await transport.sendMail(await composeMessage(mail));
  } catch (error) {
    return recordFailure(mail, error);
  }
  await db.mail.updateMany({
    where: { id: mail.id },
    data: { status: "sent", sentAt: now(), attempts: mail.attempts + 1, lastError: null },
  });
  return null;
}

/** Sends the mail that is due. Without `SMTP_URL` it all waits in the outbox. */
export async function deliverDueMail(): Promise<void> {
  if (!env().SMTP_URL) return;
  const due = await db.mail.findMany({
    where: { status: "queued", nextAttemptAt: { lte: now() } },
    orderBy: [{ nextAttemptAt: "asc" }, { id: "asc" }],
    take: BATCH_SIZE,
  });
  const transport = due.length > 0 ? smtpTransport() : null;
  if (!transport) return;

  try {
    for (const mail of due) {
      if ((await send(transport, mail)) === "server-unavailable") break;
    }
  } finally {
    transport.close();
    announceChange(null);
  }
}
