import { db, type Mail, type MailStatus } from "~/platform/db/client.server";
import { isMailConfigured } from "~/platform/smtp.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { found } from "../basics/errors";
import { countLimit, type Paged, paginate } from "../basics/paging";
import { shortlist } from "../search/shortlist.server";
import { everyWordIn } from "../search/words";
import type { MailContent } from "./content";
import { mailPause } from "./pause.server";

export interface MailRow {
  id: string;
  recipient: string;
  subject: string;
  status: MailStatus;
  attempts: number;
  lastError: string | null;
  createdAt: string;
  nextAttemptAt: string;
  sentAt: string | null;
  bouncedAt: string | null;
}

export interface Outbox {
  mails: Paged<MailRow>;
  waitingCount: number;
  failedCount: number;
  hasSmtp: boolean;
  /** Why sending is paused, if it is. */
  pauseReason: string | null;
}

/** What a mail says. Of its button only the label is given, never where it leads. */
export type MailPreview = MailRow &
  Pick<MailContent, "heading" | "paragraphs" | "facts" | "quote"> & { buttonLabel?: string };

function mailRow(mail: Mail): MailRow {
  const { id, recipient, subject, status, attempts, lastError } = mail;
  return {
    id,
    recipient,
    subject,
    status,
    attempts,
    lastError,
    createdAt: mail.createdAt.toISOString(),
    nextAttemptAt: mail.nextAttemptAt.toISOString(),
    sentAt: mail.sentAt?.toISOString() ?? null,
    bouncedAt: mail.bouncedAt?.toISOString() ?? null,
  };
}

export async function readOutbox(
  actor: Principal,
  filter: {
    status?: MailStatus;
    search: string;
    page: number;
  },
): Promise<Outbox> {
  authorize(actor, "site.manage");
  const { status, search, page } = filter;
  const where = {
    status,
    ...(await shortlist("mail", search)),
    ...everyWordIn(search, (text) => [{ recipient: text }, { subject: text }]),
  };
  // Within one status the index is by attempt, so that list has the last tried first.
  const orderBy = { [status ? "nextAttemptAt" : "createdAt"]: "desc" };
  const total = await db.mail.count({ where, orderBy, take: countLimit(page) });
  const mails = await paginate(page, total, async (window) =>
    (await db.mail.findMany({ where, orderBy, ...window })).map(mailRow),
  );
  return {
    mails,
    waitingCount: await db.mail.count({ where: { status: "queued" } }),
    failedCount: await db.mail.count({ where: { status: "failed" } }),
    hasSmtp: isMailConfigured(),
    pauseReason: mailPause()?.reason ?? null,
  };
}

export async function previewMail(actor: Principal, id: string): Promise<MailPreview> {
  authorize(actor, "site.manage");
  const mail = found(await db.mail.findUnique({ where: { id } }), "mail");
  const { heading, paragraphs, facts, quote, button } = mail.content as MailContent;
  return { ...mailRow(mail), heading, paragraphs, facts, quote, buttonLabel: button?.label };
}
