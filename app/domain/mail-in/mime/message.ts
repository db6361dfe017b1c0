/** A file of a message, written to the folder that the reader was given. */
export interface MailFile {
  name: string;
  path: string;
  sizeBytes: number;
}

/**
 * - `automatic`: the headers say that a program wrote it
 * - `doubtful`: only its subject, or a header that people's mail has too, suggests so
 */
export type Origin = "person" | "list" | "doubtful" | "automatic";

/** All that the site takes from a message. Every text is bounded, and ids have no angle brackets. */
export interface Message {
  /** Null unless it names exactly one valid address. */
  senderAddress: string | null;
  senderName: string;
  /** Those in To, without the copies. */
  toAddresses: string[];
  subject: string;
  sentAt: string;
  messageId: string | null;
  /** If it is the site's own mail, the id that it was sent with. */
  outboxId: string | null;
  /** The messages that it answers, the one that it answers directly last. */
  answeredIds: string[];
  origin: Origin;
  isForward: boolean;
  /** The receiving server found that it is not from the sender's domain. */
  failsChecks: boolean;
  isCutShort: boolean;
  /** For a report that a mail could not be delivered. */
  bounce: { reason: string; messageIds: string[] } | null;
  /** Without quoted text and signature. */
  text: string;
  wholeText: string;
  files: MailFile[];
  leftOutNames: string[];
}

export class UnreadableMail extends Error {}
