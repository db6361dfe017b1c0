import { now } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { authorize, scopeWithin } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { auditAccount } from "./audit.server";
import { findUser } from "./lockout.server";
import type { BillingDetails, Preferences } from "./schemas";

export type AccountDetails = Preferences & BillingDetails;

const OWN = {
  firstName: true,
  lastName: true,
  phone: true,
  company: true,
  timeZone: true,
} as const;
export const BILLING_COLUMNS = {
  select: { billingName: true, billingAddress: true, billingTaxId: true },
} as const;

export const NO_BILLING_DETAILS = { billingName: null, billingAddress: null, billingTaxId: null };

function authorizeFor(actor: Principal, userId: string): void {
  if (actor.kind !== "person" || actor.id !== userId) authorize(actor, "users.manage");
}

/** A person's own details, with their client's billing details if the actor may see those. */
export async function readAccountDetails(
  actor: Principal,
  userId: string,
): Promise<AccountDetails & { email: string }> {
  authorizeFor(actor, userId);
  const user = await db.user.findUnique({
    where: { id: userId, anonymisedAt: null },
    select: { ...OWN, client: BILLING_COLUMNS, email: true },
  });
  const { client, email, ...own } = found(user, "user");
  return { ...own, ...(can(actor, "billing.edit") ? client : NO_BILLING_DETAILS), email };
}

/** The values that differ from those stored, as they were and as they will be. */
function differences(stored: object, wanted: object): { before: object; after: object } | null {
  const was: Record<string, unknown> = { ...stored };
  const changed = Object.entries(wanted).filter(([name, value]) => value !== was[name]);
  if (changed.length === 0) return null;
  return {
    before: Object.fromEntries(changed.map(([name]) => [name, was[name]])),
    after: Object.fromEntries(changed),
  };
}

const CHANGED = { action: "user.updated", summary: "Changed account details" } as const;

export async function updateProfile(change: {
  actor: Principal;
  userId: string;
  details: Partial<Preferences>;
}): Promise<void> {
  const { actor, userId, details } = change;
  authorizeFor(actor, userId);
  await transact(async (tx) => {
    const changed = differences(await findUser(tx, userId), details);
    if (!changed) return;
    await tx.user.update({ where: { id: userId }, data: { ...details, updatedAt: now() } });
    await auditAccount(tx, { actor, userId, ...CHANGED, ...changed });
  });
}

/** Documents already issued keep the details that they were issued with. */
export async function updateBillingDetails(change: {
  actor: Principal;
  clientId: string;
  details: Partial<BillingDetails>;
}): Promise<void> {
  const { actor, details } = change;
  const { clientId } = scopeWithin(actor, "billing.edit", change.clientId);
  await transact(async (tx) => {
    const where = { id: clientId, closedAt: null };
    const client = found(await tx.client.findUnique({ where }), "client");
    const changed = differences(client, details);
    if (!changed) return;
    if (client.taxTreatment === "reverse_charge" && details.billingTaxId === null) {
      const message = "Tax ID is required while invoices are under reverse charge";
      throw new DomainError(message, { field: "billingTaxId" });
    }
    await tx.client.update({ where, data: details });
    await recordAudit(tx, { actor, clientId, ...CHANGED, ...changed });
  });
}
