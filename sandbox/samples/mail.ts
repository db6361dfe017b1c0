/** Mail as people's mail programs send it to the site. */
import nodemailer, { type SendMailOptions } from "nodemailer";
import type { ReceivedMail } from "../stand-ins/smtp";

const composer = nodemailer.createTransport({ streamTransport: true, buffer: true });

export async function rawMail(mail: SendMailOptions): Promise<Buffer> {
  const { message } = await composer.sendMail({ to: "support@example.com", ...mail });
  return message as Buffer;
}

/** A reply by the mail's recipient, with their words above the quoted text. */
export function replyTo(mail: ReceivedMail, words: string): SendMailOptions {
  const quote = (mail.text ?? "").trimEnd().replace(/^/gm, "> ");
  return {
    from: mail.recipients[0],
    to: (mail.replyTo ?? mail.from)?.text,
    subject: `Re: ${mail.subject?.replace(/^Re: /, "")}`,
    inReplyTo: mail.messageId,
    references: [mail.references ?? [], mail.messageId ?? []].flat(),
    text: `${words}\n\nOn ${mail.date?.toUTCString()}, ${mail.from?.text} wrote:\n${quote}\n`,
  };
}

/** Posts a message as a forwarder does. */
export function postMail(
  site: { url: string; env: Record<string, string> },
  message: Buffer | string,
): Promise<Response> {
  return fetch(`${site.url}/webhooks/mail`, {
    method: "POST",
    headers: {
      Authorization: `Bearer ${site.env.INBOUND_MAIL_SECRET}`,
      "Content-Type": "message/rfc822",
    },
    body: new Uint8Array(Buffer.from(message)),
  });
}
