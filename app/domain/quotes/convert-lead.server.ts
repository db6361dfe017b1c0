/** A lead becomes a client: when staff say so, or when it accepts a quote. */
import type { Lead, Tx, User } from "~/platform/db/client.server";
import { canonicalAddress } from "~/platform/email-address";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { formerHolders } from "../accounts/former-addresses.server";
import { inviteNewcomers } from "../accounts/newcomers.server";
import { createClientWith, reclaimIfUnverified } from "../accounts/users.server";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { transactOnce } from "../submissions/once.server";
import { LEADS_CLIENT } from "./quote";

export interface Match {
  person: User;
  /** They have since changed their address. */
  isFormer: boolean;
}

function addressOf({ email }: Lead): string {
  return canonicalAddress(email) ?? email;
}

export async function readLeadRow(reader: Tx, id: string): Promise<Lead> {
  return found(await reader.lead.findUnique({ where: { id } }), "lead");
}

/** The person who has a lead's address, or the only one who once had it. */
export async function matchOf(reader: Tx, lead: Lead): Promise<Match | null> {
  const email = addressOf(lead);
  const holder = await reader.user.findUnique({ where: { email, anonymisedAt: null } });
  if (holder) return { person: holder, isFormer: false };
  const ids = (await formerHolders(reader, [email])).get(email) ?? [];
  const [person, another] = await reader.user.findMany({
    where: { id: { in: ids }, anonymisedAt: null },
    take: 2,
  });
  return person && !another ? { person, isFormer: true } : null;
}

/** Ties a lead to a client, which takes over its quotes. Returns how many. */
export async function attachLead(tx: Tx, leadId: string, clientId: string): Promise<number> {
  await tx.lead.update({ where: { id: leadId }, data: { clientId } });
  const quotes = await tx.order.updateManyAndReturn({
    where: { clientId: LEADS_CLIENT, quote: { leadId } },
    data: { clientId },
    select: { id: true },
  });
  for (const { id } of quotes) {
    await tx.auditEvent.updateMany({
      where: { clientId: null, subjectId: id },
      data: { clientId },
    });
  }
  return quotes.length;
}

async function createClient(tx: Tx, actor: Principal, lead: Lead): Promise<User> {
  const { firstName, lastName, company } = lead;
  const details = { firstName, lastName, company, phone: lead.phone || null };
  const call = await tx.introCall.findFirst({
    where: { leadId: lead.id },
    orderBy: { id: "desc" },
  });
  return createClientWith(tx, actor, {
    ...details,
    email: addressOf(lead),
    timeZone: call?.timeZone,
  });
}

/** Gives a lead its client, unless it has one, and marks it won. Returns the client's id. */
export async function winLead(
  tx: Tx,
  actor: Principal,
  lead: Lead,
  { ignoresFormer = false } = {},
): Promise<string> {
  let { clientId } = lead;
  if (clientId && lead.status === "won") return clientId;
  let summary = "Marked a client's lead as won";
  if (!clientId) {
    const match = await matchOf(tx, lead);
    const known = match?.isFormer && ignoresFormer ? undefined : match?.person;
    const person = known ?? (await createClient(tx, actor, lead));
    clientId = person.clientId;
    summary = known ? "Added a lead to the client with its address" : "Made a client of a lead";
    const quoteCount = await attachLead(tx, lead.id, clientId);
    // Anyone can register any address, and would then read these quotes in the portal.
    if (quoteCount > 0) await reclaimIfUnverified(tx, actor, person);
  }
  await tx.lead.update({ where: { id: lead.id }, data: { status: "won" } });
  await recordAudit(tx, {
    actor,
    action: "lead.converted",
    summary,
    clientId,
    subjectId: lead.id,
    before: { status: lead.status },
    after: { status: "won" },
  });
  return clientId;
}

export interface Conversion {
  actor: Principal;
  leadId: string;
  /** Mails a link to choose a password, if they have none. */
  invite: boolean;
  /** For an address that was once a client's and is now somebody else's. */
  asNewClient?: boolean;
}

/** Returns the client's id. Harmless to repeat. */
export function convertLead({ actor, leadId, invite, asNewClient }: Conversion): Promise<string> {
  authorize(actor, "leads.handle");
  return transactOnce(actor, async (tx) => {
    const lead = await readLeadRow(tx, leadId);
    assertNotSpam(lead);
    const clientId = await winLead(tx, actor, lead, { ignoresFormer: asNewClient });
    if (invite) await inviteNewcomers(tx, clientId);
    return clientId;
  });
}

export function assertNotSpam({ status }: Lead): void {
  if (status === "spam") {
    throw new DomainError("This lead is marked as spam. Change its status first.");
  }
}
