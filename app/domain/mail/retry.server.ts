import { now } from "~/platform/clock";
import {
  afterCommit,
  type Mail,
  type Prisma,
  transact,
  type Tx,
  type User,
} from "~/platform/db/client.server";
import { isMailConfigured } from "~/platform/smtp.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { formatCount } from "../basics/format";
import { transactOnce } from "../submissions/once.server";
import { resumeMail } from "./pause.server";

function assertSmtp(): void {
  if (!isMailConfigured()) throw new DomainError("No mail can be sent until SMTP_URL is set.");
}

async function findMail(tx: Tx, id: string): Promise<Mail & { user: User | null }> {
  return found(await tx.mail.findUnique({ where: { id }, include: { user: true } }), "mail");
}

function dueNow(): Prisma.MailUpdateManyMutationInput {
  return { status: "queued", attempts: 0, nextAttemptAt: now() };
}

/** Sends a failed email again, or a waiting one without its delay. Never one that has gone out. */
export async function retryMail(actor: Principal, id: string): Promise<void> {
  authorize(actor, "site.manage");
  assertSmtp();
  await transactOnce(actor, async (tx): Promise<undefined> => {
    const { status, user } = await findMail(tx, id);
    if (status === "sent" || status === "dropped") {
      throw new DomainError(`This email was already ${status}.`);
    }
    await tx.mail.update({ where: { id }, data: dueNow() });
    afterCommit(resumeMail);
    await recordAudit(tx, {
      actor,
      action: "mail.retried",
      summary: "Retried an email",
      clientId: user?.clientId,
      subjectId: id,
      before: { status },
      after: { status: "queued" },
    });
  });
}

/** Sends every failed email again, or every waiting one without its delay. Returns how many. */
export async function retryAllMail(actor: Principal, status: "failed" | "queued"): Promise<number> {
  authorize(actor, "site.manage");
  assertSmtp();
  const hasFailed = status === "failed";
  return transact(async (tx) => {
    const { count } = await tx.mail.updateMany({ where: { status }, data: dueNow() });
    if (count === 0) throw new DomainError(`No mail ${hasFailed ? "has failed" : "is waiting"}.`);
    afterCommit(resumeMail);
    const summary = `Retried ${formatCount(count, hasFailed ? "failed email" : "waiting email")}`;
    await recordAudit(tx, { actor, action: "mail.retried", summary });
    return count;
  });
}

/** Gives up on a failed email, such as one to an address that does not exist. */
export async function discardMail(actor: Principal, id: string): Promise<void> {
  authorize(actor, "site.manage");
  return transactOnce(actor, async (tx): Promise<undefined> => {
    const { status, user } = await findMail(tx, id);
    if (status !== "failed") throw new DomainError("Only a failed email can be discarded.");
    await tx.mail.update({ where: { id }, data: { status: "dropped" } });
    await recordAudit(tx, {
      actor,
      action: "mail.discarded",
      summary: "Discarded a failed email",
      clientId: user?.clientId,
      subjectId: id,
      before: { status },
      after: { status: "dropped" },
    });
  });
}
