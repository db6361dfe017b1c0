import { now } from "~/platform/clock";
import { Prisma, transact, type Tx } from "~/platform/db/client.server";
import { asciiAddress } from "~/platform/email-address";
import { assertNoLockout, findUser, type UserChange } from "../accounts/lockout.server";
import { endSignIns } from "../accounts/sign-ins.server";
import { removeTwoFactor } from "../accounts/users.server";
import { recordAudit } from "../audit/record.server";
import { DomainError } from "../basics/errors";
import { freeMinutes } from "../ledger/lot";
import { markCancelled } from "../orders/cancel.server";
import { cancelSession } from "../sessions/cancel.server";
import { UNFINISHED } from "../sessions/status";
import { voidLot } from "../sessions/void-lot.server";
import { DELETED_USER } from "./deleted-user";

const REASON = "The account was deleted";

export async function hasFinancialHistory(reader: Tx, userId: string): Promise<boolean> {
  const OR = [{ orders: { some: {} } }, { lots: { some: {} } }, { sessions: { some: {} } }];
  return (await reader.user.count({ where: { id: userId, OR } })) > 0;
}

async function closeBooks(tx: Tx, { actor, userId }: UserChange): Promise<void> {
  const sessions = await tx.consultingSession.findMany({
    where: { userId, status: { in: UNFINISHED } },
  });
  if (sessions.some(({ status }) => status === "confirmed")) {
    throw new DomainError("Stop this client's timer first, so that the time worked is recorded.");
  }
  for (const { id } of sessions) await cancelSession(tx, { actor, sessionId: id, reason: REASON });
  for (const order of await tx.order.findMany({ where: { userId, status: "open" } })) {
    await markCancelled(tx, actor, order);
  }
  for (const lot of await tx.lot.findMany({ where: { userId } })) {
    if (freeMinutes(lot) > 0) await voidLot(tx, { actor, lotId: lot.id, reason: REASON });
  }
}

/** Issued invoices and receipts keep the buyer's details, as tax records must. */
async function anonymise(tx: Tx, userId: string): Promise<void> {
  const where = { userId };
  await removeTwoFactor(tx, userId);
  await tx.password.deleteMany({ where });
  await tx.linkToken.deleteMany({ where });
  await tx.mail.deleteMany({ where });
  await tx.ticket.deleteMany({ where });
  await tx.ticket.updateMany({ where: { assigneeId: userId }, data: { assigneeId: null } });
  await tx.user.update({
    where: { id: userId },
    data: {
      email: `${userId}@deleted.invalid`,
      firstName: "Deleted",
      lastName: "User",
      phone: null,
      company: null,
      timeZone: null,
      billingName: null,
      billingAddress: null,
      billingTaxId: null,
      isAdmin: false,
      isDisabled: true,
      anonymisedAt: now(),
      updatedAt: now(),
    },
  });
}

/** Each mail that tells the agency about a client replies to that client, and may quote them. */
async function removeMailAbout(tx: Tx, email: string): Promise<void> {
  const spellings = [email, asciiAddress(email) ?? email];
  const OR = spellings.map((equals) => ({ content: { path: "$.replyTo", equals } }));
  await tx.mail.deleteMany({ where: { OR } });
}

/** What a deleted admin did to others' records stays under their name. */
async function scrubAuditTrail(tx: Tx, userId: string): Promise<void> {
  await tx.auditEvent.updateMany({
    where: { userId, actorId: userId },
    data: { actorLabel: DELETED_USER },
  });
  await tx.auditEvent.updateMany({
    where: { userId, action: "user.updated" },
    data: { before: Prisma.DbNull, after: Prisma.DbNull },
  });
}

/** Removes a user with no financial history. Any other is anonymised, so the books stay whole. */
export function deleteUser(change: UserChange): Promise<void> {
  const { actor, userId } = change;
  return transact(async (tx) => {
    const user = await findUser(tx, userId);
    await assertNoLockout(tx, actor, user);
    await endSignIns(tx, userId);
    const isKept = await hasFinancialHistory(tx, userId);
    if (isKept) {
      await closeBooks(tx, change);
      await anonymise(tx, userId);
    } else {
      await tx.user.delete({ where: { id: userId } });
    }
    await removeMailAbout(tx, user.email);
    await scrubAuditTrail(tx, userId);
    await recordAudit(tx, {
      actor,
      action: "user.deleted",
      summary: isKept ? "Anonymized an account with financial history" : "Deleted an account",
      userId,
      subjectId: userId,
    });
  });
}
