import { now } from "~/platform/clock";
import { Prisma, transact, type Tx, type User } from "~/platform/db/client.server";
import { asciiAddress } from "~/platform/email-address";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { assertNoLockout, type Departure, findUser } from "../accounts/lockout.server";
import { endSignIns } from "../accounts/sign-ins.server";
import { staffChanged } from "../accounts/staff.server";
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

export async function hasFinancialHistory(reader: Tx, clientId: string): Promise<boolean> {
  const OR = [{ orders: { some: {} } }, { lots: { some: {} } }, { sessions: { some: {} } }];
  return (await reader.client.count({ where: { id: clientId, OR } })) > 0;
}

async function closeBooks(tx: Tx, actor: Principal, clientId: string): Promise<void> {
  const sessions = await tx.consultingSession.findMany({
    where: { clientId, status: { in: UNFINISHED } },
  });
  if (sessions.some(({ status }) => status === "confirmed")) {
    throw new DomainError("Stop this client's timer first, so that the time worked is recorded.");
  }
  for (const { id } of sessions) await cancelSession(tx, { actor, sessionId: id, reason: REASON });
  for (const order of await tx.order.findMany({ where: { clientId, status: "open" } })) {
    await markCancelled(tx, actor, order);
  }
  for (const lot of await tx.lot.findMany({ where: { clientId } })) {
    if (freeMinutes(lot) > 0) await voidLot(tx, { actor, lotId: lot.id, reason: REASON });
  }
}

/** Issued invoices and receipts keep the buyer's details, as tax records must. */
async function anonymise(tx: Tx, { id: userId, clientId }: User): Promise<void> {
  const where = { userId };
  await removeTwoFactor(tx, userId);
  await tx.password.deleteMany({ where });
  await tx.linkToken.deleteMany({ where });
  await tx.mail.deleteMany({ where });
  await tx.ticket.deleteMany({ where: { clientId } });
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
      staffRole: null,
      isDisabled: true,
      anonymisedAt: now(),
      updatedAt: now(),
    },
  });
  await tx.client.update({
    where: { id: clientId },
    data: {
      name: null,
      billingName: null,
      billingAddress: null,
      billingTaxId: null,
      notes: null,
      closedAt: now(),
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
async function scrubAuditTrail(tx: Tx, { id: userId, clientId }: User): Promise<void> {
  await tx.auditEvent.updateMany({
    where: { clientId, actorId: userId },
    data: { actorLabel: DELETED_USER },
  });
  await tx.auditEvent.updateMany({
    where: { clientId, action: "user.updated" },
    data: { before: Prisma.DbNull, after: Prisma.DbNull },
  });
}

/** Removes a user with no financial history. Any other is anonymised, so the books stay whole. */
export async function deleteUser(change: Departure): Promise<void> {
  const { actor, userId } = change;
  authorize(actor, "users.manage");
  return transact(async (tx) => {
    const user = await findUser(tx, userId);
    await assertNoLockout(tx, actor, user);
    const { clientId } = user;
    if (await tx.user.count({ where: { clientId, id: { not: userId } } })) {
      throw new DomainError("This person has colleagues, whose hours would go with them.");
    }
    await endSignIns(tx, userId);
    if (user.staffRole) {
      await change.handOver?.(tx);
      // Before the row goes, while their timers can still be told from anybody else's.
      await tx.user.update({ where: { id: userId }, data: { staffRole: null } });
      await staffChanged(tx, userId);
    }

    const isKept = await hasFinancialHistory(tx, clientId);
    if (isKept) {
      await closeBooks(tx, actor, clientId);
      await anonymise(tx, user);
    } else {
      await tx.user.delete({ where: { id: userId } });
      await tx.client.delete({ where: { id: clientId } });
    }

    await removeMailAbout(tx, user.email);
    await scrubAuditTrail(tx, user);
    await recordAudit(tx, {
      actor,
      action: "user.deleted",
      summary: isKept ? "Anonymized an account with financial history" : "Deleted an account",
      clientId,
      subjectId: userId,
    });
  });
}
