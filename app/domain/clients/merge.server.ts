import { z } from "zod";
import { announceChange } from "~/platform/changes.server";
import { now } from "~/platform/clock";
import { newId } from "~/platform/db/bulk.server";
import type { ClientRole, Tx, User } from "~/platform/db/client.server";
import { reachOf } from "../access/permissions";
import { authorize } from "../access/scope";
import { findOpenClient } from "../accounts/clients.server";
import { dropInvoiceRecipients } from "../accounts/team.server";
import { reclaimUnverifiedPeople } from "../accounts/users.server";
import { discardInvitations } from "../accounts/void-invitations.server";
import { recordAudit } from "../audit/record.server";
import { DomainError } from "../basics/errors";
import { choiceField, lineField } from "../basics/fields";
import { formatCount } from "../basics/format";
import { sum } from "../basics/numbers";
import { ledgerLabel } from "../ledger/entries.server";
import { valueBeforeCommit } from "../ledger/movements.server";
import { moveOrders } from "../orders/move-orders.server";
import { dropCard } from "../payments/keep-card.server";
import { passOnSessions } from "../sessions/pass-on.server";
import { transactOnce } from "../submissions/once.server";
import { moveProjects } from "../work/projects.server";
import { type Merge, planMerge } from "./merge-plan.server";

interface ConfirmedMerge extends Merge {
  /** The `version` of the plan that the owner was shown. */
  version: string;
  /** What the managers of the client that ceases to exist become. */
  managersBecome: ClientRole;
}

export const mergeSchema = z.object({
  intoId: lineField("Client"),
  version: lineField("Preview"),
  managersBecome: choiceField(["manager", "member", "billing"], "Choose a role from the list"),
});

/**
 * Each lot changes hands whole, so its expiry, its value, its reservations and the order that a
 * refund or a dispute finds it by all stay as they are. A pair of entries records the move.
 */
async function moveLots(tx: Tx, { actor, clientId, intoId }: Merge): Promise<number> {
  const lots = await tx.lot.findMany({
    where: { clientId, usedMinutes: { lt: tx.lot.fields.totalMinutes } },
  });
  for (const lot of lots) {
    const minutes = lot.totalMinutes - lot.usedMinutes;
    const entry = {
      lotId: lot.id,
      kind: "merge",
      pairId: newId(),
      usedDelta: 0,
      reservedDelta: 0,
      actorId: actor.id,
      actorLabel: ledgerLabel(actor),
      createdAt: now(),
    } as const;
    // In before out, so that the lot never holds less than is reserved in it.
    await tx.ledgerEntry.create({
      data: { ...entry, clientId: intoId, totalDelta: minutes, reason: "Moved in by a merge" },
    });
    await tx.ledgerEntry.create({
      data: { ...entry, clientId, totalDelta: -minutes, reason: "Moved out by a merge" },
    });
    valueBeforeCommit(tx, lot.id);
  }
  await tx.lot.updateMany({ where: { clientId }, data: { clientId: intoId } });
  return sum(lots.map((lot) => lot.totalMinutes - lot.usedMinutes));
}

/** Returns those who were managers, as they are now. */
async function movePeople(
  tx: Tx,
  { actor, clientId, intoId, managersBecome }: ConfirmedMerge,
): Promise<User[]> {
  await reclaimUnverifiedPeople(tx, actor, clientId);
  await reclaimUnverifiedPeople(tx, actor, intoId);
  const managers = await tx.user.updateManyAndReturn({
    where: { clientId, clientRole: "manager" },
    data: { clientId: intoId, clientRole: managersBecome, updatedAt: now() },
  });
  await tx.user.updateMany({ where: { clientId }, data: { clientId: intoId, updatedAt: now() } });
  return managers;
}

async function assertManaged(tx: Tx, clientId: string): Promise<void> {
  const enabled = { clientId, isDisabled: false };
  if (await tx.user.count({ where: { ...enabled, clientRole: "manager" } })) return;
  if ((await tx.user.count({ where: enabled })) === 0) return;
  throw new DomainError(
    "That would leave the team with no manager who can sign in. Keep the newcomers as managers, or enable a manager first.",
    { field: "managersBecome" },
  );
}

async function moveRecords(tx: Tx, { clientId, intoId }: Merge): Promise<void> {
  const handOver = { where: { clientId }, data: { clientId: intoId } };
  await moveOrders(tx, clientId, intoId);
  await tx.consultingSession.updateMany(handOver);
  // The card that paid for them is not the survivor's.
  await tx.retainer.updateMany({
    where: { clientId },
    data: { clientId: intoId, method: "invoice" },
  });
  await tx.ticket.updateMany(handOver);
  await tx.lead.updateMany(handOver);
  await tx.auditEvent.updateMany(handOver);
  await tx.deskTimer.updateMany(handOver);
  await tx.timesheetRow.updateMany(handOver);
  await moveProjects(tx, clientId, intoId);
}

/** Leaves a row that holds nothing but its old ledger entries and the way to the survivor. */
async function retire(tx: Tx, { clientId, intoId }: Merge): Promise<void> {
  const both = [await findOpenClient(tx, intoId), await findOpenClient(tx, clientId)];
  const notes = both.flatMap((client) => client.notes ?? []).join("\n\n") || null;
  await discardInvitations(tx, { clientId });
  await dropInvoiceRecipients(tx, { clientId });
  await tx.client.update({ where: { id: intoId }, data: { notes } });
  await tx.client.updateMany({ where: { mergedIntoId: clientId }, data: { mergedIntoId: intoId } });
  await tx.client.update({
    where: { id: clientId },
    data: {
      mergedIntoId: intoId,
      closedAt: now(),
      name: null,
      billingName: null,
      billingAddress: null,
      billingTaxId: null,
      termsDays: null,
      consultantId: null,
      notes: null,
      rates: { deleteMany: {} },
    },
  });
}

/** Cannot be undone. Refused if it would do anything but what its preview said. */
export async function mergeClients(merge: ConfirmedMerge): Promise<void> {
  const { actor, clientId, intoId } = merge;
  authorize(actor, "clients.manage");
  return transactOnce(actor, async (tx): Promise<undefined> => {
    const plan = await planMerge(tx, merge);
    if (plan.version !== merge.version) {
      throw new DomainError(
        "Something has changed since this preview, so nothing was merged. Read it again first.",
      );
    }

    const minutes = await moveLots(tx, merge);
    const managers = await movePeople(tx, merge);
    await assertManaged(tx, intoId);
    await dropCard(tx, { actor, clientId, reason: "The client was merged into another" });
    await moveRecords(tx, merge);
    if (!reachOf(merge.managersBecome, "sessions.book")) {
      for (const person of managers) await passOnSessions(tx, person);
    }
    await retire(tx, merge);
    await recordAudit(tx, {
      actor,
      action: "client.merged",
      summary: `Merged another client into this one, moving ${formatCount(minutes, "minute")}`,
      clientId: intoId,
      subjectId: clientId,
      after: { people: plan.people.length, managersBecome: merge.managersBecome, ...plan.counts },
    });
    // Its people's open pages still listen under the old client.
    announceChange("client", clientId);
  });
}
