import type { HoldReason, IncomingMailStatus } from "~/platform/db/client.server";

/** Room for the 25 MB of attachments that most providers allow, which grow by a third in a mail. */
export const MAX_MAIL_BYTES = 40 * 1024 * 1024;

/** Held mail, and the original of any that has been filed. */
export const INCOMING_KEPT_DAYS = 90;
export const SET_ASIDE_KEPT_DAYS = 30;

export const INCOMING_MAIL_PATH = "/admin/support-tickets/mail";

export function incomingMailPath(id: string): string {
  return `${INCOMING_MAIL_PATH}/${id}`;
}

export const VIEWS = {
  held: ["held"],
  filed: ["ticket", "reply", "note", "lead"],
  aside: ["automatic", "bounce", "discarded"],
} satisfies Record<string, IncomingMailStatus[]>;

export type View = keyof typeof VIEWS;

export function isFiled(status: IncomingMailStatus): boolean {
  return VIEWS.filed.some((filed) => filed === status);
}

export const STATUS_LABELS: Record<IncomingMailStatus, string> = {
  waiting: "Not read yet",
  held: "Held",
  ticket: "Opened a ticket",
  reply: "Added to a ticket",
  note: "Kept as a note",
  lead: "Made a lead",
  automatic: "Automatic",
  bounce: "Bounce",
  discarded: "Discarded",
};

export const HOLD_REASONS: Record<HoldReason, string> = {
  stranger: "No account in use has this address.",
  unverified: "The account with this address has not confirmed it, so it may be somebody else's.",
  staff: "It is from your own staff or address, and answers no ticket's email.",
  failedChecks: "Your mail server found that the sender's address may be forged.",
  mailingList: "It came through a mailing list.",
  seemsAutomatic: "It looks like an automatic answer or bulk mail.",
  noToken: "It answers an earlier email, but none that proves who is writing.",
  othersToken: "It answers an email that was sent to somebody else.",
  unknownToken: "It answers an email about a ticket that is no longer here.",
  lostAccess: "Its sender no longer has access to the ticket.",
  staffChanged:
    "It answers an email to the agency's address, and somebody has left the staff since.",
  passedAround:
    "It is part of a forward or a side conversation, and may not be meant for the client.",
  noText: "It has nothing but quoted text.",
  tooMany: "This sender has written very often, which may be a loop of automatic answers.",
  tooLarge: `It is larger than ${MAX_MAIL_BYTES / 1024 / 1024} MB. The whole of it is only in the mailbox.`,
  damaged: "It is damaged or has too much text, and could not be read in full.",
  restored: "It arrived before a backup was restored, and may have been dealt with already.",
};
