import type { SendMailOptions } from "nodemailer";
import { type Mail, transact } from "~/platform/db/client.server";
import { env } from "~/platform/env.server";
import { settings, siteUrl } from "../settings/store.server";
import type { MailContent } from "./content";
import { issueInvitationLink } from "./invitation-link.server";
import { issueLink } from "./links.server";
import { renderMail } from "./render";

/** Tells out-of-office responders not to answer: RFC 3834's header, and Exchange's own. */
const AUTOMATIC = { "Auto-Submitted": "auto-generated", "X-Auto-Response-Suppress": "All" };

export type DrawDocument = (documentId: string) => Promise<{ fileName: string; bytes: Buffer }>;

async function buttonUrl(mail: Mail, button: NonNullable<MailContent["button"]>): Promise<string> {
  if ("path" in button) return siteUrl(button.path);
  if ("invitationId" in button)
    return transact((tx) => issueInvitationLink(tx, button.invitationId));
  const { userId, recipient } = mail;
  if (!userId) throw new Error("A mail with a single-use link needs a user.");
  const { link, redirectTo } = button;
  const newEmail = link === "change_email" ? recipient : undefined;
  return transact((tx) => issueLink(tx, userId, link, { redirectTo, newEmail }));
}

/** The id stays the same over retries, so that a mailbox can drop a duplicate. */
function threadHeaders(mail: Mail, thread: MailContent["thread"]): SendMailOptions {
  const toMessageId = (id: string): string => `<${id}@${new URL(siteUrl()).hostname}>`;
  if (!thread) return { messageId: toMessageId(mail.id) };
  const first = toMessageId(thread.id);
  if (thread.isFirst) return { messageId: first };
  return { messageId: toMessageId(mail.id), inReplyTo: first, references: first };
}

/** Mints the mail's single-use link, if it has one. */
export async function composeMessage(
  mail: Mail,
  drawDocument: DrawDocument,
): Promise<SendMailOptions> {
  const content = mail.content as MailContent;
  const { site } = settings();
  const button = content.button
    ? { label: content.button.label, url: await buttonUrl(mail, content.button) }
    : null;
  const file = content.documentId ? await drawDocument(content.documentId) : null;
  return {
    from: env().MAIL_FROM ?? { name: site.name, address: site.email },
    to: { name: "", address: mail.recipient },
    replyTo: { name: "", address: content.replyTo ?? site.email },
    subject: mail.subject,
    headers: AUTOMATIC,
    attachments: file ? [{ filename: file.fileName, content: file.bytes }] : undefined,
    icalEvent: content.invitation,
    ...threadHeaders(mail, content.thread),
    ...renderMail(content, site, button),
  };
}
