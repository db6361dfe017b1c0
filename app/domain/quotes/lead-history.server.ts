/** What a lead's page says of its sale, and a client's page of its leads. */
import { db, type Lead } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import type { ClientLabel } from "../accounts/client-label";
import { readClientLabel } from "../accounts/clients.server";
import { NEWCOMER } from "../accounts/newcomers.server";
import { fullName } from "../basics/format";
import { categoryName } from "../leads/categories.server";
import { matchOf, readLeadRow } from "./convert-lead.server";
import { latestQuotes, type QuoteRow } from "./list.server";

export interface LeadSale {
  /** The client that it belongs to. */
  client: ClientLabel | null;
  /** Until then, the client that converting would add it to. */
  match: { client: ClientLabel; personName: string; isFormer: boolean } | null;
  /** Whether converting would put out whoever holds an account with an unconfirmed address. */
  clearsPassword: boolean;
  /** Whether converting would leave a manager who has no password yet. */
  canInvite: boolean;
  /** Null for a role that sees no prices. */
  quotes: QuoteRow[] | null;
}

export async function saleOfLead(actor: Principal, leadId: string): Promise<LeadSale> {
  authorize(actor, "leads.handle");
  const lead = await readLeadRow(db, leadId);
  const match = lead.clientId ? null : await matchOf(db, lead);
  const clientId = lead.clientId ?? match?.person.clientId;
  const newcomers = { clientId, clientRole: "manager", ...NEWCOMER } as const;
  return {
    client: lead.clientId ? await readClientLabel(db, lead.clientId) : null,
    match: match && {
      client: await readClientLabel(db, match.person.clientId),
      personName: fullName(match.person),
      isFormer: match.isFormer,
    },
    clearsPassword: match?.person.emailVerifiedAt === null && (await holdsQuotes(actor, leadId)),
    canInvite: !clientId || match?.isFormer || (await db.user.count({ where: newcomers })) > 0,
    quotes: await latestQuotes(actor, { leadId }),
  };
}

/** Whether deleting a lead would take quotes with it. */
export async function holdsQuotes(actor: Principal, id: string): Promise<boolean> {
  authorize(actor, "leads.handle");
  return (await db.lead.count({ where: { id, clientId: null, quotes: { some: {} } } })) > 0;
}

export interface ClientInquiry extends Pick<Lead, "id" | "status" | "message" | "notes"> {
  name: string;
  interest: string;
  receivedAt: string;
}

const INQUIRIES_SHOWN = 5;

/** The latest first. None for a role that does not handle leads. */
export async function inquiriesOfClient(
  actor: Principal,
  clientId: string,
): Promise<ClientInquiry[]> {
  authorize(actor, "clients.read");
  if (!can(actor, "leads.handle")) return [];
  const leads = await db.lead.findMany({
    where: { clientId },
    orderBy: { createdAt: "desc" },
    take: INQUIRIES_SHOWN,
  });
  return leads.map(({ id, status, message, notes, ...lead }) => ({
    ...{ id, status, message, notes },
    name: fullName(lead),
    interest: lead.specificService ?? categoryName(lead.serviceCategory),
    receivedAt: lead.createdAt.toISOString(),
  }));
}
