import { db } from "~/platform/db/client.server";
import { can, type Permission } from "../access/permissions";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { CLIENT_COLUMNS, clientPath, labelClient } from "../accounts/client-label";
import { formatMoney, fullName } from "../basics/format";
import { ALL_SERIES, DOCUMENT_NAMES, documentNumber } from "../documents/document";
import { parseDocumentNumber } from "../documents/parse-number.server";
import { listLeads } from "../leads/inbox.server";
import { leadPath } from "../leads/lead";
import { adminOrderPath } from "../orders/paths";
import { listQuotes } from "../quotes/list.server";
import { quotePath, QUOTES_PATH, quoteTitle, STANDING_LABELS } from "../quotes/quote";
import { matchingClients, matchingPeople } from "../search/shortlist.server";
import { listTickets } from "../tickets/lists.server";
import { adminTicketPath, STATUS_LABELS, ticketReference } from "../tickets/ticket";
import { LISTED_CLIENTS } from "./list.server";

const SHOWN = 5;

export interface Hit {
  id: string;
  title: string;
  note: string;
  path: string;
}

export interface HitGroup {
  kind: string;
  hits: Hit[];
  /** Whether there are more than those shown, and the list that has them all. */
  hasMore: boolean;
  listPath: string | null;
}

interface Finder {
  kind: string;
  needs: Permission;
  listPath: string | null;
  find: (actor: Principal, search: string) => Promise<Hit[]>;
}

async function findClients(_actor: Principal, search: string): Promise<Hit[]> {
  const clients = await db.client.findMany({
    where: { ...LISTED_CLIENTS, ...(await matchingClients(search)) },
    orderBy: { createdAt: "desc" },
    take: SHOWN + 1,
    ...CLIENT_COLUMNS,
  });
  return clients
    .map(labelClient)
    .map(({ id, name, email }) => ({ id, title: name, note: email, path: clientPath(id) }));
}

/** An owner is led to the account, and anyone else to the client. */
async function findPeople(actor: Principal, search: string): Promise<Hit[]> {
  const seesAccounts = can(actor, "users.manage");
  const people = await db.user.findMany({
    where: {
      anonymisedAt: null,
      ...(!seesAccounts && { client: LISTED_CLIENTS }),
      ...(await matchingPeople(search)),
    },
    include: { client: { select: { name: true } } },
    orderBy: { createdAt: "desc" },
    take: SHOWN + 1,
  });
  return people.map((person) => ({
    id: person.id,
    title: fullName(person),
    note: [person.email, person.client.name].filter(Boolean).join(" · "),
    path: seesAccounts ? `/admin/users/${person.id}` : clientPath(person.clientId),
  }));
}

async function findTickets(actor: Principal, search: string): Promise<Hit[]> {
  const { rows } = await listTickets(actor, { search, page: 1 });
  return rows.map(({ id, subject, status, person }) => ({
    id,
    title: subject,
    note: `${ticketReference(id)} · ${fullName(person)} · ${STATUS_LABELS[status]}`,
    path: adminTicketPath(id),
  }));
}

async function findLeads(actor: Principal, search: string): Promise<Hit[]> {
  const { rows } = await listLeads(actor, { search, page: 1 });
  return rows.map(({ id, name, email, category }) => ({
    id,
    title: name,
    note: `${email} · ${category}`,
    path: leadPath(id),
  }));
}

async function findQuotes(actor: Principal, search: string): Promise<Hit[]> {
  const { rows } = await listQuotes(actor, { search, page: 1 });
  return rows.map((quote) => ({
    id: quote.id,
    title: `${quoteTitle(quote)}: ${quote.item}`,
    note: `${quote.recipient.name} · ${formatMoney(quote.totalCents)} · ${STANDING_LABELS[quote.standing]}`,
    path: quotePath(quote.id),
  }));
}

async function findDocuments(_actor: Principal, search: string): Promise<Hit[]> {
  const typed = await parseDocumentNumber(db, search);
  if (!typed) return [];
  const documents = await db.billingDocument.findMany({
    where: { series: { in: typed.series ? [typed.series] : ALL_SERIES }, number: typed.number },
    include: { order: { select: { client: CLIENT_COLUMNS } } },
  });
  return documents.map((document) => ({
    id: document.id,
    title: `${DOCUMENT_NAMES[document.kind]} ${documentNumber(document)}`,
    note: `${labelClient(document.order.client).name} · ${formatMoney(document.totalCents)}`,
    path: adminOrderPath(document.orderId),
  }));
}

const FINDERS: Finder[] = [
  { kind: "Documents", needs: "payments.manage", listPath: null, find: findDocuments },
  { kind: "Clients", needs: "clients.read", listPath: "/admin/clients", find: findClients },
  { kind: "People", needs: "clients.read", listPath: null, find: findPeople },
  {
    kind: "Tickets",
    needs: "tickets.handle",
    listPath: "/admin/support-tickets",
    find: findTickets,
  },
  { kind: "Quotes", needs: "payments.manage", listPath: QUOTES_PATH, find: findQuotes },
  { kind: "Leads", needs: "leads.handle", listPath: "/admin/leads", find: findLeads },
];

/** A group for each kind of record that the role may see. */
export async function searchPanel(actor: Principal, search: string): Promise<HitGroup[]> {
  authorize(actor, "clients.read");
  const groups: HitGroup[] = [];
  for (const { kind, listPath, find } of FINDERS.filter(({ needs }) => can(actor, needs))) {
    const hits = search ? await find(actor, search) : [];
    groups.push({ kind, listPath, hits: hits.slice(0, SHOWN), hasMore: hits.length > SHOWN });
  }
  return groups;
}
