import type { IncomingMail } from "~/platform/db/client.server";
import { isAgency, type Principal } from "../access/principal";

/** What a post shows of the mail that it came in. */
export interface MailOrigin {
  sender: string | null;
  wholeText: string | null;
  /** The files that were over the limits, or broke off. */
  leftOut: string[];
  /** Only for staff. */
  mailId: string | null;
}

export const ORIGIN = {
  id: true,
  senderAddress: true,
  senderName: true,
  wholeText: true,
  leftOutNames: true,
} as const;

export function namesFrom(lines: string): string[] {
  return lines.split("\n").filter(Boolean);
}

/** What staff quote below a reply may be private, so a client sees nothing of their mail. */
export function originOf(
  actor: Principal,
  mail: Pick<IncomingMail, keyof typeof ORIGIN> | null | undefined,
  { isStaffReply }: { isStaffReply: boolean },
): MailOrigin | null {
  if (!mail || (isStaffReply && !isAgency(actor))) return null;
  return {
    sender: mail.senderAddress,
    wholeText: mail.wholeText,
    leftOut: namesFrom(mail.leftOutNames),
    mailId: isAgency(actor) ? mail.id : null,
  };
}
