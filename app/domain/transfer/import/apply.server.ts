import { announceChange } from "~/platform/changes.server";
import { now } from "~/platform/clock";
import { insertRows, newId } from "~/platform/db/bulk.server";
import type { Tx } from "~/platform/db/client.server";
import type { Actor } from "../../access/principal";
import { invitationMail } from "../../accounts/mails.server";
import { reclaimIfUnverified } from "../../accounts/users.server";
import { recordAudit } from "../../audit/record.server";
import { DomainError, found } from "../../basics/errors";
import { formatCount } from "../../basics/format";
import { expiryInstant } from "../../ledger/expiry.server";
import { MAIL_PRIORITY } from "../../mail/outbox.server";
import { transactOnce } from "../../submissions/once.server";
import { balanceKey } from "./balance";
import { accountNames } from "./names";
import type { Person } from "./person";
import { faultyRows, type ImportPlan, planImport, totalMinutes } from "./plan.server";
import type { ClientFile } from "./read-file.server";

// These write in bulk the rows that `createUser`, `createLot` and `queueMail` write one at a time.

export type ImportResult = { clients: number; balances: number; minutes: number };

type NewClient = Person & { id: string };

const BATCH_SIZE = 250;
const REASON = "Opening balance";

/** A batch's rows are garbage before the next is built, which keeps a large import small. */
function* batchesOf<Item>(items: Item[]): Generator<Item[]> {
  for (let start = 0; start < items.length; start += BATCH_SIZE) {
    yield items.slice(start, start + BATCH_SIZE);
  }
}

function stamp(actor: Actor): { actorId: string | null; actorLabel: string; createdAt: Date } {
  return { actorId: actor.id, actorLabel: actor.label, createdAt: now() };
}

async function addClients(tx: Tx, actor: Actor, clients: NewClient[]): Promise<void> {
  const at = now();
  const users = clients.map((client) => ({
    ...client,
    ...accountNames(client),
    emailVerifiedAt: at,
    createdAt: at,
    updatedAt: at,
  }));
  const created = { ...stamp(actor), action: "user.created", summary: "Imported an account" };
  const events = clients.map(({ id }) => ({ ...created, userId: id, subjectId: id }));
  await insertRows(tx, "User", users);
  await insertRows(tx, "AuditEvent", events);
}

async function invite(tx: Tx, clients: NewClient[]): Promise<void> {
  const invited = clients.filter(({ isDisabled }) => !isDisabled);
  if (invited.length === 0) return;
  const { subject, ...content } = invitationMail();
  const mails = invited.map(({ id, email }) => ({
    id: newId(),
    userId: id,
    recipient: email,
    subject,
    content,
    createdAt: now(),
    nextAttemptAt: now(),
    priority: MAIL_PRIORITY.bulk,
  }));
  await insertRows(tx, "Mail", mails);
}

async function addBalances(
  tx: Tx,
  actor: Actor,
  balances: (ImportPlan["newBalances"][number] & { userId: string })[],
): Promise<void> {
  const by = stamp(actor);
  const opened = balances.map((balance) => ({ ...balance, lotId: newId() }));
  const dates = new Set(balances.map(({ expiresOn }) => expiresOn));
  const instants = new Map([...dates].map((date) => [date, expiryInstant(date)]));
  const lots = opened.map((balance) => ({
    id: balance.lotId,
    userId: balance.userId,
    service: balance.service,
    source: "import" as const,
    label: "Opening Balance",
    priceCents: balance.priceCents,
    expiresAt: instants.get(balance.expiresOn),
    importKey: balanceKey(balance.userId, balance),
    createdAt: by.createdAt,
  }));
  const entries = opened.map(({ lotId, userId, minutes }) => ({
    ...by,
    lotId,
    userId,
    kind: "import" as const,
    totalDelta: minutes,
    usedDelta: 0,
    reservedDelta: 0,
    reason: REASON,
  }));
  const empty = { totalMinutes: 0, usedMinutes: 0, reservedMinutes: 0 };
  const events = opened.map(({ lotId, userId, minutes }) => ({
    ...by,
    action: "ledger.import",
    summary: `${formatCount(minutes, "minute")}: ${REASON}`,
    userId,
    subjectId: lotId,
    before: empty,
    after: { ...empty, totalMinutes: minutes },
  }));
  await insertRows(tx, "Lot", lots);
  await insertRows(tx, "LedgerEntry", entries);
  await insertRows(tx, "AuditEvent", events);
}

async function carryOut(tx: Tx, actor: Actor, plan: ImportPlan, invites: boolean): Promise<void> {
  for (const id of plan.reclaimedIds) {
    await reclaimIfUnverified(tx, actor, await tx.user.findUniqueOrThrow({ where: { id } }));
  }
  const newIds = new Map<string, string>();
  for (const people of batchesOf(plan.newPeople)) {
    const clients = people.map((person) => ({ id: newId(), ...person }));
    await addClients(tx, actor, clients);
    if (invites) await invite(tx, clients);
    for (const { email, id } of clients) newIds.set(email, id);
  }

  for (const batch of batchesOf(plan.newBalances)) {
    const balances = batch.map((balance) => {
      const existingId = plan.accounts.get(balance.email)?.id;
      if (existingId) announceChange(existingId);
      return { userId: found(existingId ?? newIds.get(balance.email), "client"), ...balance };
    });
    await addBalances(tx, actor, balances);
  }
}

interface ImportRequest {
  actor: Actor;
  file: ClientFile;
  sendInvitations: boolean;
}

/** Imports every row or none. What an earlier import added is left as it is. */
export function importClients(request: ImportRequest): Promise<ImportResult> {
  const { actor, file, sendInvitations } = request;
  return transactOnce(actor, async (tx) => {
    if (file.question) throw new DomainError(`Nothing was imported. ${file.question}.`);
    // Planned again, since the database may have changed since the preview.
    const plan = await planImport(tx, file);
    const [faulty] = faultyRows(plan);
    if (faulty) {
      throw new DomainError(`Nothing was imported. Row ${faulty.row}: ${faulty.problems[0]}.`);
    }
    await carryOut(tx, actor, plan, sendInvitations);

    const clients = plan.newPeople.length;
    const result = { clients, balances: plan.newBalances.length, minutes: totalMinutes(plan) };
    await recordAudit(tx, {
      actor,
      action: "data.imported",
      summary: describeImport(result),
      after: { ...result, sendInvitations },
    });
    return result;
  });
}

export function describeImport({ clients, balances }: ImportResult): string {
  return `Imported ${formatCount(clients, "new client")} and ${formatCount(balances, "opening balance")}`;
}
