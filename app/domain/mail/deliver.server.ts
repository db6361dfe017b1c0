import { announceChange } from "~/platform/changes.server";
import { fromNow, now } from "~/platform/clock";
import { db, type Mail, type Prisma, transact } from "~/platform/db/client.server";
import { type Env, env } from "~/platform/env.server";
import { giveWay } from "~/platform/give-way.server";
import { log } from "~/platform/log.server";
import {
  classifySmtpFailure,
  explainSmtpFailure,
  refusesRecipient,
} from "~/platform/smtp-failures.server";
import { smtpTransport } from "~/platform/smtp.server";
import { retryDelayMs } from "../basics/back-off";
import { siteUrl } from "../settings/store.server";
import { composeMessage, type DrawDocument } from "./compose.server";
import type { MailContent } from "./content";
import { dropUnsentMail, MAIL_PRIORITY } from "./outbox.server";
import { isBetweenTries, mailPause, pauseMail, resumeMail } from "./pause.server";

const BATCH_SIZE = 20;
/** About four days of trying. */
const MAX_ATTEMPTS = 100;
/** Past this many refusals in a row that name no culprit, the account is the likely one. */
const MAX_REFUSALS_IN_A_ROW = 5;

type Outcome = Prisma.MailUpdateManyMutationInput;
type Transmit = (mail: Mail) => Promise<unknown>;

/** What the outbox must ask of the books, which it cannot read itself. */
interface Books {
  drawDocument: DrawDocument;
  isOvertaken: (content: MailContent) => Promise<boolean>;
}

interface Sender {
  /** What became of the last mail, until the database has taken it. */
  unrecorded?: { id: string; outcome: Outcome };
  refusalsInARow: number;
  /** Whether the last mail that was tried went out. */
  hasJustSent?: boolean;
}

const senders = new WeakMap<Env, Sender>();

function currentSender(): Sender {
  const sender = senders.get(env()) ?? { refusalsInARow: 0 };
  senders.set(env(), sender);
  return sender;
}

/**
 * Read afresh for each mail, so that one which somebody waits for overtakes a batch under way.
 * Such a mail gets its first try even during a pause. A pause is probed with the least tried mail,
 * since the one that caused it may be refused for a reason of its own.
 */
function nextDueMail(): Promise<Mail | null> {
  const duringPause = isBetweenTries() && { priority: MAIL_PRIORITY.awaited, attempts: 0 };
  const leastTried = mailPause() ? [{ attempts: "asc" } as const] : [];
  return db.mail.findFirst({
    where: { status: "queued", nextAttemptAt: { lte: now() }, ...duringPause },
    orderBy: [...leastTried, { priority: "asc" }, { nextAttemptAt: "asc" }, { id: "asc" }],
  });
}

/** Written before the mail is sent, so that none leaves while the disk is full. */
async function recordAttempt(id: string, attempts: number): Promise<boolean> {
  const { count } = await db.mail.updateMany({
    where: { id, status: "queued" },
    data: { attempts, nextAttemptAt: fromNow(retryDelayMs(attempts)) },
  });
  return count === 1;
}

async function recordOutcome(sender: Sender): Promise<void> {
  if (!sender.unrecorded) return;
  const { id, outcome } = sender.unrecorded;
  await db.mail.updateMany({ where: { id }, data: outcome });
  sender.unrecorded = undefined;
}

function outcomeOfFailure(sender: Sender, mail: Mail, error: unknown): Outcome {
  const lastError = explainSmtpFailure(error);
  let failure = classifySmtpFailure(error);
  if (failure === "refused") {
    sender.refusalsInARow += 1;
    if (sender.refusalsInARow > MAX_REFUSALS_IN_A_ROW) failure = "server";
  }
  const isSingledOut = sender.hasJustSent && mail.lastError === lastError;
  if (isSingledOut && refusesRecipient(error)) failure = "recipient";
  sender.hasJustSent = false;
  if (failure === "server") pauseMail(lastError, { afterAddress: refusesRecipient(error) });
  log.warn({ mailId: mail.id, failure, attempts: mail.attempts }, "mail not sent");

  const isFinal = failure === "recipient" || failure === "refused";
  return { status: isFinal || mail.attempts >= MAX_ATTEMPTS ? "failed" : "queued", lastError };
}

async function send(sender: Sender, transmit: Transmit, mail: Mail): Promise<Outcome> {
  try {
    await transmit(mail);
  } catch (error) {
    return outcomeOfFailure(sender, mail, error);
  }
  sender.refusalsInARow = 0;
  sender.hasJustSent = true;
  resumeMail();
  return { status: "sent", sentAt: now(), lastError: null };
}

async function endPauseOfEmptyOutbox(): Promise<void> {
  if (!mailPause()) return;
  const waiting = await db.mail.findFirst({ where: { status: "queued" }, select: { id: true } });
  if (!waiting) resumeMail();
}

/** False when none was due. */
async function deliverNext(sender: Sender, transmit: Transmit, books: Books): Promise<boolean> {
  const mail = await nextDueMail();
  if (!mail) return false;
  const { id } = mail;
  if (await books.isOvertaken(mail.content as MailContent)) {
    await transact((tx) => dropUnsentMail(tx, { id }));
    return true;
  }
  const attempts = mail.attempts + 1;
  if (await recordAttempt(id, attempts)) {
    sender.unrecorded = { id, outcome: await send(sender, transmit, { ...mail, attempts }) };
    await recordOutcome(sender);
  }
  return true;
}

/** Sends the mail that is due. Without `SMTP_URL` it all waits in the outbox. */
export async function deliverMail(books: Books): Promise<void> {
  const transport = smtpTransport(siteUrl());
  if (!transport) return;
  const sender = currentSender();
  await recordOutcome(sender);

  const transmit: Transmit = async (mail) =>
    transport.sendMail(await composeMessage(mail, books.drawDocument));
  let tried = 0;
  while (tried < BATCH_SIZE && (await deliverNext(sender, transmit, books))) {
    tried += 1;
    await giveWay();
  }
  await endPauseOfEmptyOutbox();
  if (tried > 0) announceChange("mail");
}
