/** Changes to a client's team, by one of its managers or by staff. */
import { type Client, transact, type Tx, type User } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { scopeOf, scopeWithin } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { dropUnsentMail } from "../mail/outbox.server";
import { findOpenClient } from "./clients.server";
import type { UserChange } from "./lockout.server";

const MAX_INVOICE_RECIPIENTS = 5;

interface ClientChange {
  actor: Principal;
  clientId: string;
}

/** A person on a team that the actor manages. */
export async function findTeamPerson(reader: Tx, { actor, userId }: UserChange): Promise<User> {
  const where = { id: userId, anonymisedAt: null, ...scopeOf(actor, "team.manage") };
  return found(await reader.user.findUnique({ where }), "person");
}

/**
 * Anyone can register any address. Until it is confirmed, its holder must neither have mail sent
 * to strangers nor let in somebody who would stay once the address's owner takes the account.
 */
export async function assertConfirmed(reader: Tx, actor: Principal): Promise<void> {
  if (actor.kind !== "person") return;
  if (await reader.user.count({ where: { id: actor.id, emailVerifiedAt: null } })) {
    throw new DomainError("Confirm your own email address first.");
  }
}

function changeClient(
  change: ClientChange,
  apply: (tx: Tx, client: Client) => Promise<void>,
): Promise<void> {
  return transact(async (tx) => {
    const { clientId } = scopeWithin(change.actor, "team.manage", change.clientId);
    await apply(tx, await findOpenClient(tx, clientId));
  });
}

function audit(
  tx: Tx,
  { actor, clientId }: ClientChange,
  what: { summary: string; before?: object; after?: object },
): Promise<void> {
  return recordAudit(tx, { actor, action: "team.updated", clientId, subjectId: clientId, ...what });
}

/** Without a name, the client goes by its first manager's. */
export function renameClient(change: ClientChange & { name: string | null }): Promise<void> {
  const { name } = change;
  return changeClient(change, async (tx, client) => {
    if (client.name === name) return;
    await tx.client.update({ where: { id: client.id }, data: { name } });
    await audit(tx, change, {
      summary: "Changed the company's name",
      before: { name: client.name },
      after: { name },
    });
  });
}

export function addInvoiceRecipient(change: ClientChange & { email: string }): Promise<void> {
  const { actor, email } = change;
  return changeClient(change, async (tx, { id: clientId }) => {
    await assertConfirmed(tx, actor);
    const recipients = await tx.invoiceRecipient.findMany({ where: { clientId } });
    if (recipients.some((recipient) => recipient.email === email)) return;
    if (recipients.length >= MAX_INVOICE_RECIPIENTS) {
      const message = `Invoices can go to ${MAX_INVOICE_RECIPIENTS} extra addresses. Remove one first.`;
      throw new DomainError(message, { field: "email" });
    }
    await tx.invoiceRecipient.create({ data: { clientId, email } });
    await audit(tx, change, { summary: "Added an address for invoices", after: { email } });
  });
}

/** Takes addresses off a client's list, with the copies that still wait for them. */
export async function dropInvoiceRecipients(
  tx: Tx,
  where: { clientId: string; email?: string },
): Promise<number> {
  await dropUnsentMail(tx, {
    recipient: where.email,
    content: { path: "$.copyFor", equals: where.clientId },
  });
  return (await tx.invoiceRecipient.deleteMany({ where })).count;
}

export function removeInvoiceRecipient(change: ClientChange & { email: string }): Promise<void> {
  const { email } = change;
  return changeClient(change, async (tx, { id: clientId }) => {
    if ((await dropInvoiceRecipients(tx, { clientId, email })) === 0) return;
    await audit(tx, change, { summary: "Removed an address for invoices", before: { email } });
  });
}
