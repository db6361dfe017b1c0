import type { SendMailOptions } from "nodemailer";
import { db, type Mail, transact } from "~/platform/db/client.server";
import { env } from "~/platform/env.server";
import { settings, siteUrl } from "../settings/store.server";
import type { MailContent } from "./content";
import { introCallLinkPath } from "./intro-call-link.server";
import { issueInvitationLink } from "./invitation-link.server";
import { invoiceLink } from "./invoice-link.server";
import { mailLetterhead } from "./letterhead.server";
import { issueLink } from "./links.server";
import { OUTBOX_HEADER } from "./outbox-header";
import { quoteLink } from "./quote-link.server";
import { renderMail } from "./render";
import { anchorId, replyToken, supportAddress } from "./replies.server";

/** Tells out-of-office responders not to answer: RFC 3834's header, and Exchange's own. */
const AUTOMATIC = { "Auto-Submitted": "auto-generated", "X-Auto-Response-Suppress": "All" };

export type DrawDocument = (documentId: string) => Promise<{ fileName: string; bytes: Buffer }>;

/** Null for an invoice whose link has been revoked. */
async function buttonUrl(
  mail: Mail,
  button: NonNullable<MailContent["button"]>,
): Promise<string | null> {
  if ("path" in button) return siteUrl(button.path);
  if ("invoiceOfOrder" in button) {
    return invoiceLink(await db.order.findUniqueOrThrow({ where: { id: button.invoiceOfOrder } }));
  }
  if ("introCallId" in button) return siteUrl(introCallLinkPath(button.introCallId));
  if ("quoteId" in button) {
    return quoteLink(await db.quote.findUniqueOrThrow({ where: { orderId: button.quoteId } }));
  }
  if ("invitationId" in button)
    return transact((tx) => issueInvitationLink(tx, button.invitationId));
  const { userId, recipient } = mail;
  if (!userId) throw new Error("A mail with a single-use link needs a user.");
  const { link, redirectTo } = button;
  const newEmail = link === "change_email" ? recipient : undefined;
  return transact((tx) => issueLink(tx, userId, link, { redirectTo, newEmail }));
}

function toMessageId(id: string): string {
  return `<${id}@${new URL(siteUrl()).hostname}>`;
}

/** The id stays the same over retries, so that a mailbox can drop a duplicate. */
function threadHeaders(mail: Mail, { thread, replySeed }: MailContent): SendMailOptions {
  if (!thread) return { messageId: toMessageId(mail.id) };
  const first = toMessageId(thread.id);
  if (replySeed) {
    // Some mail services replace the Message-ID, so the token is among the references too.
    const token = replyToken(replySeed);
    const anchor = toMessageId(anchorId(token));
    return {
      messageId: toMessageId(`${mail.id}.${token}`),
      inReplyTo: thread.isFirst ? undefined : anchor,
      references: [first, anchor],
    };
  }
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
  const url = content.button && (await buttonUrl(mail, content.button));
  const button = content.button && url ? { label: content.button.label, url } : null;
  const file = content.documentId ? await drawDocument(content.documentId) : null;
  const { letterhead, attachments } = await mailLetterhead();
  if (file) attachments.unshift({ filename: file.fileName, content: file.bytes });
  const replyTo = content.replySeed ? supportAddress() : (content.replyTo ?? site.email);
  return {
    from: env().MAIL_FROM ?? { name: site.name, address: site.email },
    to: { name: "", address: mail.recipient },
    replyTo: { name: "", address: replyTo },
    subject: mail.subject,
    headers: { ...AUTOMATIC, [OUTBOX_HEADER]: toMessageId(mail.id) },
    attachments,
    icalEvent: content.invitation,
    ...threadHeaders(mail, content),
    ...renderMail(content, letterhead, button),
  };
}
