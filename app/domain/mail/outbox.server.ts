import { now } from "~/platform/clock";
import type { ClientRole, Prisma, Tx } from "~/platform/db/client.server";
import { settings } from "../settings/store.server";
import type { MailContent } from "./content";

export type NewMail = MailContent & { subject: string };

/** The lowest is sent first. `awaited`: somebody is watching their inbox for its link. */
export const MAIL_PRIORITY = { awaited: 0, ordinary: 1, bulk: 2 };

/** Mail that may yet go out: a failed one can be tried again. */
export const UNSENT = { status: { in: ["queued", "failed"] } } satisfies Prisma.MailWhereInput;

const PAYERS: ClientRole[] = ["manager", "billing"];

function priorityOf({ button }: MailContent): number {
  if (button && "isAwaited" in button && button.isAwaited) return MAIL_PRIORITY.awaited;
  const link = button && "link" in button ? button.link : null;
  const isAwaited = link === "reset_password" || link === "verify_email" || link === "change_email";
  return isAwaited ? MAIL_PRIORITY.awaited : MAIL_PRIORITY.ordinary;
}

/** Queues a mail in the transaction that causes it. The worker sends it after the commit. */
export async function queueMail(
  tx: Tx,
  to: { email: string; id?: string },
  { subject, ...content }: NewMail,
): Promise<void> {
  await tx.mail.create({
    data: {
      userId: to.id,
      recipient: to.email,
      subject,
      content,
      priority: priorityOf(content),
      createdAt: now(),
      nextAttemptAt: now(),
    },
    select: { id: true },
  });
}

/** For mail that has been overtaken by events. Returns how many. */
export async function dropUnsentMail(tx: Tx, where: Prisma.MailWhereInput): Promise<number> {
  const data = { status: "dropped", lastError: "It was no longer needed." } as const;
  return (await tx.mail.updateMany({ where: { ...where, ...UNSENT }, data })).count;
}

/** Mails a user, unless their account has been deleted. */
export async function mailUser(tx: Tx, userId: string, mail: NewMail): Promise<void> {
  const user = await tx.user.findUnique({
    where: { id: userId, anonymisedAt: null },
    select: { id: true, email: true },
  });
  if (user) await queueMail(tx, user, mail);
}

async function mailRoles(
  tx: Tx,
  clientId: string,
  roles: ClientRole[],
  mail: NewMail,
): Promise<void> {
  const people = await tx.user.findMany({
    where: { clientId, clientRole: { in: roles }, isDisabled: false },
    select: { id: true, email: true },
  });
  for (const person of people) await queueMail(tx, person, mail);
}

/** For news of a client's hours. */
export function mailManagers(tx: Tx, clientId: string, mail: NewMail): Promise<void> {
  return mailRoles(tx, clientId, ["manager"], mail);
}

/** For news of a client's money. */
export function mailPayers(tx: Tx, clientId: string, mail: NewMail): Promise<void> {
  return mailRoles(tx, clientId, PAYERS, mail);
}

/** Without those of its payers and of disabled people: nobody gets a mail twice, or while disabled. */
async function extraAddresses(reader: Tx, clientId: string): Promise<string[]> {
  const listed = await reader.invoiceRecipient.findMany({ where: { clientId } });
  if (listed.length === 0) return [];
  const emails = listed.map(({ email }) => email);
  const OR = [{ clientRole: { in: PAYERS } }, { isDisabled: true }];
  const people = await reader.user.findMany({
    where: { clientId, email: { in: emails }, OR },
    select: { email: true },
  });
  return emails.filter((email) => !people.some((person) => person.email === email));
}

/** For the client's extra addresses, which have no account. */
export async function mailInvoiceRecipients(
  tx: Tx,
  clientId: string,
  mail: NewMail,
): Promise<void> {
  for (const email of await extraAddresses(tx, clientId)) {
    await queueMail(tx, { email }, { ...mail, copyFor: clientId });
  }
}

/** Where a client's invoices go: to its payers and, unless it is a test, to its extra addresses. */
export async function invoiceAddresses(
  reader: Tx,
  { clientId, isTest }: { clientId: string; isTest: boolean },
): Promise<string[]> {
  const people = await reader.user.findMany({
    where: { clientId, clientRole: { in: PAYERS }, isDisabled: false },
    select: { email: true },
    orderBy: { createdAt: "asc" },
  });
  const extras = isTest ? [] : await extraAddresses(reader, clientId);
  return [...people.map(({ email }) => email), ...extras];
}

export function mailAgency(tx: Tx, mail: NewMail): Promise<void> {
  return queueMail(tx, { email: settings().site.email }, mail);
}
