import { announceChange } from "~/platform/changes.server";
import { now } from "~/platform/clock";
import { insertRows, newId } from "~/platform/db/bulk.server";
import type { Prisma, Tx } from "~/platform/db/client.server";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { invitationMail } from "../../accounts/mails.server";
import { reclaimIfUnverified } from "../../accounts/users.server";
import { recordAudit } from "../../audit/record.server";
import { batchesOf } from "../../basics/batches";
import { DomainError, found } from "../../basics/errors";
import { formatCount } from "../../basics/format";
import type { EventType } from "../../events/types";
import { ledgerLabel } from "../../ledger/entries.server";
import { expiryInstant } from "../../ledger/expiry.server";
import { valueBeforeCommit } from "../../ledger/movements.server";
import { MAIL_PRIORITY } from "../../mail/outbox.server";
import { transactOnce } from "../../submissions/once.server";
import { balanceKey } from "./balance.server";
import type { PlannedClient } from "./companies.server";
import { accountNames } from "./names";
import { faultyRows, hasCompanies, type ImportPlan, planImport, totalMinutes } from "./plan.server";
import type { ClientFile } from "./read-file.server";

// These write in bulk the rows that `createUser`, `createLot` and `queueMail` write one at a time.

export type ImportResult = {
  /** The accounts that were made. */
  clients: number;
  /** Set if any of them is not a client of their own: how many companies were made. */
  companies?: number;
  balances: number;
  minutes: number;
};

type NewClient = ImportPlan["newPeople"][number] & { id: string; clientId: string };

/** A batch's rows are garbage before the next is built, which keeps a large import small. */
const BATCH_SIZE = 250;
const REASON = "Opening balance";

function stamp(actor: Principal): { actorId: string | null; actorLabel: string; createdAt: Date } {
  return { actorId: actor.id, actorLabel: actor.label, createdAt: now() };
}

async function recordAll(
  tx: Tx,
  records: (Prisma.AuditEventCreateManyInput & { action: EventType })[],
): Promise<void> {
  const events = records.map(({ action, clientId, subjectId, createdAt }) => ({
    type: action,
    clientId,
    subjectId,
    createdAt,
  }));
  await insertRows(tx, "AuditEvent", records);
  await insertRows(tx, "Event", events);
}

async function addClients(tx: Tx, actor: Principal, clients: NewClient[]): Promise<void> {
  const at = now();
  const begun = clients
    .filter(({ isFounder }) => isFounder)
    .map(({ id, client: { name, billingName, billingAddress, billingTaxId } }) => ({
      id,
      name,
      billingName,
      billingAddress,
      billingTaxId,
      createdAt: at,
    }));
  const users = clients.map((client) => ({
    id: client.id,
    clientId: client.clientId,
    clientRole: client.role,
    email: client.email,
    phone: client.phone,
    company: client.company,
    timeZone: client.timeZone,
    isDisabled: client.isDisabled,
    ...accountNames(client),
    emailVerifiedAt: at,
    createdAt: at,
    updatedAt: at,
  }));
  const created = {
    ...stamp(actor),
    action: "user.created" as const,
    summary: "Imported an account",
  };
  const events = clients.map(({ id, clientId }) => ({ ...created, clientId, subjectId: id }));
  if (begun.length > 0) await insertRows(tx, "Client", begun);
  await insertRows(tx, "User", users);
  await recordAll(tx, events);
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
  actor: Principal,
  balances: (ImportPlan["newBalances"][number] & { userId: string; clientId: string })[],
): Promise<void> {
  const by = stamp(actor);
  const opened = balances.map((balance) => ({ ...balance, lotId: newId() }));
  const dates = new Set(balances.map(({ expiresOn }) => expiresOn));
  const instants = new Map([...dates].map((date) => [date, expiryInstant(date)]));
  const lots = opened.map((balance) => ({
    id: balance.lotId,
    clientId: balance.clientId,
    service: balance.service,
    source: "import" as const,
    label: "Opening Balance",
    priceCents: balance.priceCents,
    expiresAt: instants.get(balance.expiresOn),
    importKey: balanceKey(balance.userId, balance),
    createdAt: by.createdAt,
  }));
  const entries = opened.map(({ lotId, clientId, minutes }) => ({
    ...by,
    actorLabel: ledgerLabel(actor),
    lotId,
    clientId,
    kind: "import" as const,
    totalDelta: minutes,
    usedDelta: 0,
    reservedDelta: 0,
    reason: REASON,
  }));
  const empty = { totalMinutes: 0, usedMinutes: 0, reservedMinutes: 0 };
  const events = opened.map(({ lotId, clientId, minutes }) => ({
    ...by,
    action: "ledger.import" as const,
    summary: `${formatCount(minutes, "minute")}: ${REASON}`,
    clientId,
    subjectId: lotId,
    before: empty,
    after: { ...empty, totalMinutes: minutes },
  }));
  await insertRows(tx, "Lot", lots);
  await insertRows(tx, "LedgerEntry", entries);
  for (const { id } of lots) valueBeforeCommit(tx, id);
  await recordAll(tx, events);
}

async function carryOut(
  tx: Tx,
  actor: Principal,
  plan: ImportPlan,
  invites: boolean,
): Promise<void> {
  for (const id of plan.reclaimedIds) {
    await reclaimIfUnverified(tx, actor, await tx.user.findUniqueOrThrow({ where: { id } }));
  }
  const newAccounts = new Map<string, { id: string; clientId: string }>();
  const clientIds = new Map<PlannedClient, string>();
  for (const people of batchesOf(plan.newPeople, BATCH_SIZE)) {
    const clients = people.map((person) => {
      const id = newId();
      const clientId = person.client.existingId ?? clientIds.get(person.client) ?? id;
      clientIds.set(person.client, clientId);
      if (person.client.existingId) announceChange("user", clientId);
      return { id, clientId, ...person };
    });
    await addClients(tx, actor, clients);
    if (invites) await invite(tx, clients);
    for (const { email, id, clientId } of clients) newAccounts.set(email, { id, clientId });
  }

  for (const batch of batchesOf(plan.newBalances, BATCH_SIZE)) {
    const balances = batch.map((balance) => {
      const existing = plan.accounts.get(balance.email);
      if (existing) announceChange("ledger", existing.clientId);
      const { id: userId, clientId } = found(existing ?? newAccounts.get(balance.email), "client");
      return { userId, clientId, ...balance };
    });
    await addBalances(tx, actor, balances);
  }
}

interface ImportRequest {
  actor: Principal;
  file: ClientFile;
  sendInvitations: boolean;
}

/** Imports every row or none. What an earlier import added is left as it is. */
export async function importClients(request: ImportRequest): Promise<ImportResult> {
  const { actor, file, sendInvitations } = request;
  authorize(actor, "data.transfer");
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
    const companies = hasCompanies(plan) ? plan.newCompanies : undefined;
    const result = {
      clients,
      companies,
      balances: plan.newBalances.length,
      minutes: totalMinutes(plan),
    };
    await recordAudit(tx, {
      actor,
      action: "data.imported",
      summary: describeImport(result),
      after: { ...result, sendInvitations },
    });
    return result;
  });
}

export function describeImport({ clients, companies, balances }: ImportResult): string {
  const opened = formatCount(balances, "opening balance");
  if (companies === undefined)
    return `Imported ${formatCount(clients, "new client")} and ${opened}`;
  return `Imported ${formatCount(clients, "new account")}, ${companies.toLocaleString("en-US")} new ${companies === 1 ? "company" : "companies"} and ${opened}`;
}
