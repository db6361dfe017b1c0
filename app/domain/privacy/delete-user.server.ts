import { now } from "~/platform/clock";
import { type Prisma, type Tx, type User } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { assertNoLockout, type Departure, findUser } from "../accounts/lockout.server";
import { teammatesOf } from "../accounts/managers.server";
import { ledgerOwners } from "../accounts/merged-clients.server";
import { NO_BILLING_DETAILS } from "../accounts/profile.server";
import { endSignIns } from "../accounts/sign-ins.server";
import { staffChanged } from "../accounts/staff-changed.server";
import { dropInvoiceRecipients } from "../accounts/team.server";
import { discardInvitations } from "../accounts/void-invitations.server";
import { recordAudit } from "../audit/record.server";
import { DomainError } from "../basics/errors";
import { fullName } from "../basics/format";
import { eraseLeads } from "../intro-calls/change.server";
import { freeMinutes } from "../ledger/lot";
import { NOT_A_QUOTE } from "../orders/books.server";
import { dropCard } from "../payments/keep-card.server";
import { deleteQuotes } from "../quotes/delete.server";
import { withdrawOrders } from "../receivables/credit.server";
import { endRetainersOf } from "../retainers/course.server";
import { cancelSession } from "../sessions/cancel.server";
import { UNFINISHED } from "../sessions/status";
import { voidLot } from "../sessions/void-lot.server";
import { transactOnce } from "../submissions/once.server";
import { writeOffEverything } from "../work/settle.server";
import { closeAccount, leaveTeam } from "./remove-person.server";
import { scrubClient, scrubPerson } from "./scrub.server";

const REASON = "The account was deleted";

const NAMELESS = { firstName: "Deleted", lastName: "User" };

/** Whether the books, work done or another client's tickets name this client or any of its people. */
export async function hasFinancialHistory(reader: Tx, clientId: string): Promise<boolean> {
  const some = { some: {} };
  const inBooks = [{ orders: { some: NOT_A_QUOTE } }, { sessions: some }];
  const elsewhere = { tickets: { some: { clientId: { not: clientId } } } };
  // Bookings are left out, since they are handed over first.
  const worked: Prisma.UserWhereInput = {
    work: { some: { status: { notIn: ["pending", "scheduled"] } } },
  };
  const OR = [
    ...inBooks,
    { lots: some },
    { retainers: some },
    { merged: some },
    { people: { some: { OR: [...inBooks, elsewhere, worked, { deskTimers: { some: {} } }] } } },
  ];
  return (await reader.client.count({ where: { id: clientId, OR } })) > 0;
}

export async function isBeingTimed(reader: Tx, clientId: string): Promise<boolean> {
  const OR: Prisma.ClientWhereInput[] = [
    { sessions: { some: { status: "confirmed" } } },
    { deskTimers: { some: {} } },
  ];
  return (await reader.client.count({ where: { id: clientId, OR } })) > 0;
}

async function closeBooks(tx: Tx, actor: Principal, clientId: string): Promise<void> {
  const sessions = await tx.consultingSession.findMany({
    where: { clientId, status: { in: UNFINISHED } },
  });

  for (const { id } of sessions) await cancelSession(tx, { actor, sessionId: id, reason: REASON });
  await endRetainersOf(tx, actor, clientId);
  await withdrawOrders(tx, actor, { clientId });
  await writeOffEverything(tx, { actor, clientId });
  for (const lot of await tx.lot.findMany({ where: { clientId } })) {
    if (freeMinutes(lot) > 0) await voidLot(tx, { actor, lotId: lot.id, reason: REASON });
  }
}

/** Issued invoices and receipts keep the buyer's details, as tax records must. */
async function anonymiseClient(tx: Tx, clientIds: string[]): Promise<void> {
  const clientId = { in: clientIds };
  await tx.ticket.deleteMany({ where: { clientId } });
  await tx.timesheetRow.deleteMany({ where: { clientId } });
  await tx.project.updateMany({
    where: { clientId, archivedAt: null },
    data: { archivedAt: now() },
  });
  await tx.user.updateMany({ where: { clientId }, data: NAMELESS });
  await tx.client.updateMany({
    where: { id: clientId },
    data: { ...NO_BILLING_DETAILS, name: null, notes: null, closedAt: now() },
  });
}

/** What deleting a client's last person does. Returns the words for the log. */
async function closeClient(
  tx: Tx,
  actor: Principal,
  { id: userId, clientId }: User,
): Promise<string> {
  const timer = await tx.deskTimer.findFirst({ where: { clientId }, include: { staff: true } });
  if (timer) {
    throw new DomainError(
      `Stop this client's timer first: ${fullName(timer.staff)} has one that is not saved yet, under Time.`,
    );
  }
  if (await isBeingTimed(tx, clientId)) {
    throw new DomainError("Stop this client's timer first, so that the time worked is recorded.");
  }
  const lineage = await ledgerOwners(tx, clientId);
  const people = await tx.user.findMany({ where: { clientId }, select: { id: true } });
  await discardInvitations(tx, { clientId });
  await dropInvoiceRecipients(tx, { clientId });
  await deleteQuotes(tx, { clientId });
  await eraseLeads(tx, actor, { clientId });
  await dropCard(tx, { actor, clientId, reason: REASON });
  await scrubClient(
    tx,
    lineage,
    people.map(({ id }) => id),
  );

  if (await hasFinancialHistory(tx, clientId)) {
    await closeBooks(tx, actor, clientId);
    await closeAccount(tx, userId);
    await anonymiseClient(tx, lineage);
    return "Anonymized an account with financial history";
  }
  await endSignIns(tx, userId);
  await tx.user.deleteMany({ where: { clientId } });
  await tx.client.delete({ where: { id: clientId } });
  return "Deleted an account";
}

/** As removing them from the team, but their name goes too. */
async function eraseFromTeam(tx: Tx, actor: Principal, user: User): Promise<string> {
  await eraseLeads(tx, actor, { clientId: user.clientId, email: user.email });
  await leaveTeam(tx, user);
  await closeAccount(tx, user.id);
  await tx.user.update({ where: { id: user.id }, data: NAMELESS });
  return "Deleted the account of one person on a team";
}

/**
 * A person with colleagues goes alone. A client's last person takes the client with them: it is
 * removed if it has no financial history, and otherwise anonymised, so the books stay whole.
 */
export async function deleteUser(change: Departure): Promise<void> {
  const { actor, userId } = change;
  authorize(actor, "users.manage");
  return transactOnce(actor, async (tx): Promise<undefined> => {
    const user = await findUser(tx, userId);
    await assertNoLockout(tx, actor, user);
    const { clientId } = user;
    if (user.staffRole) {
      await change.handOver?.(tx);
      // Before the row goes, while their timers can still be told from anybody else's.
      await tx.user.update({ where: { id: userId }, data: { staffRole: null } });
      await staffChanged(tx, userId);
    }

    const hasColleagues = (await tx.user.count({ where: teammatesOf(user) })) > 0;
    const summary = hasColleagues
      ? await eraseFromTeam(tx, actor, user)
      : await closeClient(tx, actor, user);

    await scrubPerson(tx, user, await ledgerOwners(tx, clientId));
    await recordAudit(tx, { actor, action: "user.deleted", summary, clientId, subjectId: userId });
  });
}
