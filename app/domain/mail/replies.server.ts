/** The marks in a mail's headers by which an answer or a bounce finds its way back. */
import { env } from "~/platform/env.server";
import { sign } from "~/platform/signing.server";
import { settings } from "../settings/store.server";

const UUID = "[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}";
const WITH_TOKEN = new RegExp(`^(?:reply|${UUID})\\.([\\da-f]{32})@`, "i");
const WITH_MAIL = new RegExp(`^(${UUID})(?:\\.[\\da-f]{32})?@`, "i");
const WITH_TICKET = new RegExp(`^ticket-(${UUID})-(?:client|staff)@`, "i");

export function takesMailIn(): boolean {
  return Boolean(env().IMAP_URL ?? env().INBOUND_MAIL_SECRET);
}

export function supportAddress(): string {
  return env().SUPPORT_EMAIL ?? settings().site.email;
}

/** 128 bits, in hex because some mail programs change the case of an id. */
export function replyToken(seed: string): string {
  return Buffer.from(sign("ticket-reply", seed), "base64url").toString("hex", 0, 16);
}

/** The last reference of each mail with this token. */
export function anchorId(token: string): string {
  return `reply.${token}`;
}

// Each of these takes a Message-ID without its angle brackets.

export function tokenIn(messageId: string): string | undefined {
  return WITH_TOKEN.exec(messageId)?.[1]?.toLowerCase();
}

export function outboxIdIn(messageId: string): string | undefined {
  return WITH_MAIL.exec(messageId)?.[1]?.toLowerCase();
}

/** A ticket's id is no secret, so this is a hint and never proof. */
export function ticketIdIn(messageId: string): string | undefined {
  return WITH_TICKET.exec(messageId)?.[1]?.toLowerCase();
}
