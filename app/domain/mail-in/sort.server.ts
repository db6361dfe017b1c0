/** The one handler for mail, whichever way it came in. */
import { announceChange } from "~/platform/changes.server";
import { now } from "~/platform/clock";
import { db, type IncomingMail, type Mail, transact, type Tx } from "~/platform/db/client.server";
import { isDiskFault } from "~/platform/faults.server";
import { log } from "~/platform/log.server";
import { hashToken } from "~/platform/secrets.server";
import { forEachDespiteFailures } from "~/platform/worker.server";
import { outboxIdIn } from "../mail/replies.server";
import { removeFiles, type StoredFile } from "../tickets/attachments.server";
import { fileAsClientReply, fileAsStaffReply, fileAsTicket, markSorted } from "./file.server";
import { judge } from "./judge.server";
import type { Message } from "./mime/message";
import { type Reader, readIsolated, withMessage } from "./open.server";
import { knownTokens } from "./tokens.server";

const BATCH_SIZE = 5;
const MAX_ATTEMPTS = 3;

const failedAttempts = new Map<string, number>();

/** With the sender, so that nobody can keep a mail out by sending its Message-ID first. */
function fingerprintOf(message: Message): string {
  const { senderAddress, messageId, sentAt, subject, wholeText, files } = message;
  const content = [sentAt, subject, wholeText, files.map(({ sizeBytes }) => sizeBytes)];
  // A copy that broke off must not stand in for the whole one.
  return hashToken(JSON.stringify([senderAddress, messageId ?? content, message.isCutShort]));
}

function findOutboxMail(reader: Tx, messageIds: string[]): Promise<Mail | null> {
  const ids = messageIds.flatMap((id) => outboxIdIn(id) ?? []);
  return reader.mail.findFirst({ where: { id: { in: ids } }, orderBy: { id: "desc" } });
}

/** A second copy, or the site's own mail, which comes back when it writes to the polled mailbox. */
async function isNothingNew(reader: Tx, message: Message): Promise<boolean> {
  const fingerprint = fingerprintOf(message);
  if (await reader.incomingMail.count({ where: { fingerprint } })) return true;
  return (await findOutboxMail(reader, [message.messageId ?? "", message.outboxId ?? ""])) !== null;
}

function noteContent(tx: Tx, id: string, message: Message): Promise<IncomingMail> {
  const { senderAddress, senderName, subject, text, wholeText, messageId } = message;
  return tx.incomingMail.update({
    where: { id },
    data: {
      fingerprint: fingerprintOf(message),
      messageKey: messageId && hashToken(messageId),
      senderAddress,
      senderName,
      subject,
      text,
      wholeText: wholeText === text ? null : wholeText,
      fileNames: message.files.map(({ name }) => name).join("\n"),
      leftOutNames: message.leftOutNames.join("\n"),
    },
  });
}

async function setAside(tx: Tx, mail: IncomingMail, message: Message): Promise<void> {
  const { bounce, answeredIds } = message;
  if (!bounce) return markSorted(tx, mail, { status: "automatic" });

  const messageIds = [...answeredIds, ...bounce.messageIds];
  const bounced = await findOutboxMail(tx, messageIds);
  if (bounced) {
    const data = { bouncedAt: now(), lastError: bounce.reason };
    await tx.mail.update({ where: { id: bounced.id }, data });
    announceChange("mail");
  }
  const [token] = await knownTokens(tx, messageIds);
  const links = { bouncedMailId: bounced?.id, ticketId: token?.ticketId };
  return markSorted(tx, mail, { status: "bounce", ...links });
}

/** False when the message is not kept. */
async function sort(
  tx: Tx,
  id: string,
  message: Message | null,
  files: StoredFile[],
): Promise<boolean> {
  const waiting = await tx.incomingMail.findUnique({ where: { id, status: "waiting" } });
  if (!waiting) return true;
  if (!message) {
    await markSorted(tx, waiting, { status: "held", holdReason: waiting.holdReason ?? "damaged" });
    return true;
  }
  if (await isNothingNew(tx, message)) {
    await tx.incomingMail.delete({ where: { id } });
    return false;
  }

  const mail = await noteContent(tx, id, message);
  if (message.origin === "automatic") await setAside(tx, mail, message);
  else await carryOut(tx, mail, message, files);
  return true;
}

async function carryOut(
  tx: Tx,
  mail: IncomingMail,
  message: Message,
  files: StoredFile[],
): Promise<unknown> {
  const verdict = await judge(tx, mail, message);
  switch (verdict.as) {
    case "ticket":
      return fileAsTicket(tx, { mail, files }, verdict.person);
    case "clientReply":
      return fileAsClientReply(tx, { mail, files }, verdict);
    case "staffReply":
      return fileAsStaffReply(tx, { mail, files }, verdict);
    case "held": {
      const { reason: holdReason, ticketId, parentId } = verdict;
      return markSorted(tx, mail, { status: "held", holdReason, ticketId, parentId });
    }
  }
}

/** One that keeps failing is held unread, so that it cannot stand in the way of later mail. */
async function sortOrHold(id: string, read: Reader): Promise<void> {
  try {
    const isKept = await withMessage(id, read, (message, files) =>
      transact((tx) => sort(tx, id, message, files)),
    );
    if (!isKept) await removeFiles([id]);
  } catch (error) {
    if (isDiskFault(error)) throw error;
    const attempts = (failedAttempts.get(id) ?? 0) + 1;
    failedAttempts.set(id, attempts);
    if (attempts < MAX_ATTEMPTS) throw error;
    log.error({ err: error }, "could not file an incoming mail");
    await transact((tx) => sort(tx, id, null, []));
  }
  failedAttempts.delete(id);
}

/** A message is filed in the transaction that marks it as read, so a crash never files it twice. */
export async function sortWaitingMail(read: Reader = readIsolated): Promise<void> {
  const waiting = await db.incomingMail.findMany({
    where: { status: "waiting" },
    select: { id: true },
    orderBy: { createdAt: "asc" },
    take: BATCH_SIZE,
  });
  await forEachDespiteFailures(waiting, ({ id }) => sortOrHold(id, read));
}
