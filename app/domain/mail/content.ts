import type { LinkPurpose } from "~/platform/db/client.server";

/** What a mail says. All of it is plain text, which `renderMail` escapes. */
export type MailContent = {
  heading: string;
  paragraphs: string[];
  facts?: [label: string, value: string][];
  /** Somebody's own words, set apart. */
  quote?: string;
  /** A path on this site, or a link that holds a secret and so is made only when the mail is sent. */
  button?:
    | { label: string; path: string }
    | { label: string; link: LinkPurpose; redirectTo?: string }
    | { label: string; introCallId: string; isAwaited?: boolean }
    | { label: string; invitationId: string }
    | { label: string; invoiceOfOrder: string }
    | { label: string; quoteId: string };
  /** The document or quote whose PDF is attached. */
  documentId?: string;
  /** What a reminder asks for. It is dropped if that no longer holds when its turn comes. */
  reminder?: { orderId: string; days: number; outstandingCents: number };
  /** The client on whose list of extra addresses the recipient is. */
  copyFor?: string;
  replyTo?: string;
  /** Mails that share an id are threaded; `isFirst` marks the one that the others answer. */
  thread?: { id: string; isFirst: boolean };
  /** For a mail that can be answered: what its recipient's token is made from as it is sent. */
  replySeed?: string;
  invitation?: { method: "REQUEST" | "CANCEL"; content: string };
};

/** How long the outbox keeps a mail that has been sent or dropped. */
export const MAIL_KEPT_DAYS = 90;
