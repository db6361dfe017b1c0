import { db, type IncomingMail } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { found } from "../basics/errors";
import { countLimit, PAGE_SIZE, type Paged, paginate } from "../basics/paging";
import { supportAddress, takesMailIn } from "../mail/replies.server";
import { type OpenedFile, openStoredFile } from "../tickets/attachments.server";
import { namesFrom } from "../tickets/mail-origin.server";
import { type View, VIEWS } from "./incoming";
import { isFromStaff } from "./review.server";

const ROW = {
  id: true,
  status: true,
  holdReason: true,
  senderAddress: true,
  senderName: true,
  subject: true,
  ticketId: true,
  createdAt: true,
} as const;

export type IncomingRow = Pick<IncomingMail, keyof typeof ROW>;

export interface IncomingList {
  view: View;
  mails: Paged<IncomingRow>;
  heldCount: number;
  /** Null while mail in is off. */
  address: string | null;
}

export interface IncomingDetails
  extends IncomingRow, Pick<IncomingMail, "text" | "wholeText" | "leadId"> {
  ticketSubject: string | null;
  fileNames: string[];
  leftOutNames: string[];
  senderIs: "staff" | "client" | "unknown";
  offersOriginal: boolean;
}

/** What a ticket's page tells staff of mail that is not in its conversation. */
export interface MailAboutTicket {
  held: (IncomingRow & Pick<IncomingMail, "text">)[];
  bounces: { id: string; recipient: string; reason: string | null; createdAt: Date }[];
}

function countHeld(): Promise<number> {
  return db.incomingMail.count({ where: { status: "held" } });
}

/** Null for a site that takes no mail and has none waiting for staff. */
export async function heldMailCount(actor: Principal): Promise<number | null> {
  authorize(actor, "tickets.handle");
  const count = await countHeld();
  return count > 0 || takesMailIn() ? count : null;
}

export async function listIncomingMail(
  actor: Principal,
  { view, page }: { view: View; page: number },
): Promise<IncomingList> {
  authorize(actor, "tickets.handle");
  const query = { where: { status: { in: VIEWS[view] } }, orderBy: { createdAt: "desc" } } as const;
  const total = await db.incomingMail.count({ ...query, take: countLimit(page) });
  const mails = await paginate(page, total, (window) =>
    db.incomingMail.findMany({ ...query, select: ROW, ...window }),
  );
  const address = takesMailIn() ? supportAddress() : null;
  return { view, mails, heldCount: await countHeld(), address };
}

async function senderKind(mail: IncomingMail): Promise<IncomingDetails["senderIs"]> {
  if (await isFromStaff(db, mail)) return "staff";
  const accounts = await db.user.count({ where: { email: mail.senderAddress ?? "" } });
  return accounts > 0 ? "client" : "unknown";
}

export async function readIncomingMail(actor: Principal, id: string): Promise<IncomingDetails> {
  authorize(actor, "tickets.handle");
  const include = { ticket: { select: { subject: true } } };
  const mail = found(await db.incomingMail.findUnique({ where: { id }, include }), "email");
  const { status, holdReason, senderAddress, senderName, subject, text, wholeText } = mail;
  const leftOutNames = namesFrom(mail.leftOutNames);
  return {
    id,
    status,
    holdReason,
    senderAddress,
    senderName,
    subject,
    text,
    wholeText,
    createdAt: mail.createdAt,
    leadId: mail.leadId,
    ticketId: mail.ticketId,
    ticketSubject: mail.ticket?.subject ?? null,
    fileNames: namesFrom(mail.fileNames).filter((name) => !leftOutNames.includes(name)),
    leftOutNames,
    senderIs: await senderKind(mail),
    offersOriginal: mail.originalBytes !== null && can(actor, "site.manage"),
  };
}

/** For owners alone: as it came, a message may hold somebody's token or sign-in link. */
export async function openOriginal(actor: Principal, id: string): Promise<OpenedFile> {
  authorize(actor, "site.manage");
  const where = { id, originalBytes: { not: null } };
  found(await db.incomingMail.findUnique({ where, select: { id: true } }), "email");
  return openStoredFile({ id, fileName: "message.eml", contentType: "application/octet-stream" });
}

export async function mailAboutTicket(
  actor: Principal,
  ticketId: string,
): Promise<MailAboutTicket> {
  authorize(actor, "tickets.handle");
  const mails = await db.incomingMail.findMany({
    where: { ticketId, status: { in: ["held", "bounce"] } },
    select: { ...ROW, text: true, bouncedMail: { select: { recipient: true, lastError: true } } },
    orderBy: { createdAt: "desc" },
    take: PAGE_SIZE,
  });
  const about: MailAboutTicket = { held: [], bounces: [] };
  for (const { bouncedMail, ...mail } of mails.toReversed()) {
    if (mail.status === "held") about.held.push(mail);
    else if (bouncedMail) {
      const { recipient, lastError: reason } = bouncedMail;
      about.bounces.push({ id: mail.id, recipient, reason, createdAt: mail.createdAt });
    }
  }
  return about;
}
