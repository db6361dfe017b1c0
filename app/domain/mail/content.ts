import type { LinkPurpose } from "~/platform/db/client.server";

/** What a mail says. All of it is plain text, which `renderMail` escapes. */
export type MailContent = {
  heading: string;
  paragraphs: string[];
  facts?: [label: string, value: string][];
  /** Somebody's own words, set apart. */
  quote?: string;
  /** A path on this site, or a single-use link that is minted only when the mail is sent. */
  button?:
    | { label: string; path: string }
    | { label: string; link: LinkPurpose; redirectTo?: string }
    | { label: string; invitationId: string };
  /** An invoice or receipt, whose PDF is attached. */
  documentId?: string;
  /** The client on whose list of extra addresses the recipient is. */
  copyFor?: string;
  replyTo?: string;
  /** Mails that share an id are threaded; `isFirst` marks the one that the others answer. */
  thread?: { id: string; isFirst: boolean };
  invitation?: { method: "REQUEST" | "CANCEL"; content: string };
};

/** How long the outbox keeps a mail that has been sent or dropped. */
export const MAIL_KEPT_DAYS = 90;
