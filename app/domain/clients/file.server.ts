import { type ClientRole, db, type Tx } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { CLIENT_COLUMNS, labelClient } from "../accounts/client-label";
import { BILLING_COLUMNS } from "../accounts/profile.server";
import type { BillingDetails } from "../accounts/schemas";
import { found } from "../basics/errors";
import { fullName } from "../basics/format";
import { readDeal } from "../catalog/deal.server";
import { ratedServices } from "../catalog/store.server";
import { type Balance, balancesOf } from "../ledger/balance.server";
import type { ClientOrder } from "../orders/summary.server";
import { type ClientInquiry, inquiriesOfClient } from "../quotes/lead-history.server";
import { latestQuotes, type QuoteRow } from "../quotes/list.server";
import { LEADS_CLIENT } from "../quotes/quote";
import { billingOf } from "../reports/billing.server";
import {
  type ClientTicket,
  LATEST,
  latestSessions,
  latestTickets,
  type SessionLine,
} from "../reports/client-file.server";
import { type ListedClient, withFigures } from "./list.server";
import { consultantOptions } from "./settings.server";
import { type TreatmentChoice, treatmentChoice } from "./tax-treatment.server";
import type { ServiceRate } from "./typed-rates";

export interface ClientPerson {
  id: string;
  name: string;
  email: string;
  phone: string | null;
  role: ClientRole;
  isDisabled: boolean;
}

export type ClientHeading = ListedClient & { isClosed: boolean };

/** The latest few of each thing. A part that the role may not see is null. */
export interface ClientOverview {
  people: ClientPerson[];
  notes: string | null;
  balances: Balance[];
  sessions: SessionLine[];
  orders: ClientOrder[] | null;
  spentCents: number | null;
  quotes: QuoteRow[] | null;
  inquiries: ClientInquiry[];
  tickets: ClientTicket[] | null;
}

export interface ClientDetails {
  billing: BillingDetails & { termsDays: number | null };
  rates: ServiceRate[];
  treatment: TreatmentChoice | null;
}

export interface UsualConsultant {
  /** Empty for none, and for one who can no longer be booked. */
  consultantId: string;
  options: { value: string; label: string }[];
}

/** For a client that has been merged, this is the heading of the one that took it over. */
export async function clientHeading(actor: Principal, id: string): Promise<ClientHeading> {
  authorize(actor, "clients.read");
  const select = { ...CLIENT_COLUMNS.select, closedAt: true, mergedIntoId: true };
  const where = { id, NOT: { id: LEADS_CLIENT } };
  const client = found(await db.client.findUnique({ where, select }), "client");
  if (client.mergedIntoId) return clientHeading(actor, client.mergedIntoId);
  const [row] = await withFigures(actor, [labelClient(client)]);
  return { ...found(row, "client"), isClosed: client.closedAt !== null };
}

/** The longest-standing first. */
async function peopleOfClient(
  reader: Tx,
  clientId: string,
  take?: number,
): Promise<ClientPerson[]> {
  const people = await reader.user.findMany({
    where: { clientId, anonymisedAt: null },
    orderBy: { createdAt: "asc" },
    take,
  });
  return people.map((person) => {
    const { id, email, phone, clientRole: role, isDisabled } = person;
    return { id, name: fullName(person), email, phone, role, isDisabled };
  });
}

/** Those who could read a ticket that is opened for them. */
export async function ticketRecipients(
  actor: Principal,
  clientId: string,
): Promise<ClientPerson[]> {
  authorize(actor, "tickets.handle");
  return (await peopleOfClient(db, clientId)).filter(({ isDisabled }) => !isDisabled);
}

export async function clientNotes(actor: Principal, id: string): Promise<{ notes: string | null }> {
  authorize(actor, "clients.read");
  return found(await db.client.findUnique({ where: { id }, select: { notes: true } }), "client");
}

export async function clientOverview(actor: Principal, clientId: string): Promise<ClientOverview> {
  const { notes } = await clientNotes(actor, clientId);
  const billing = can(actor, "orders.read")
    ? await billingOf(actor, clientId, { page: 1, most: LATEST })
    : null;
  return {
    people: await peopleOfClient(db, clientId, 2 * LATEST),
    notes,
    balances: await balancesOf(db, clientId),
    sessions: await latestSessions(actor, clientId),
    orders: billing && billing.orders.rows,
    spentCents: billing && billing.spentCents,
    quotes: await latestQuotes(actor, { order: { clientId } }),
    inquiries: await inquiriesOfClient(actor, clientId),
    tickets: can(actor, "tickets.handle") ? await latestTickets(clientId) : null,
  };
}

export async function clientDetails(actor: Principal, id: string): Promise<ClientDetails> {
  authorize(actor, "billing.edit");
  const billing = found(
    await db.client.findUnique({ where: { id }, ...BILLING_COLUMNS }),
    "client",
  );
  const { rates, termsDays } = await readDeal(db, id);
  return {
    billing: { ...billing, termsDays },
    treatment: await treatmentChoice(actor, id),
    rates: ratedServices().map(({ id: service, rateCents }) => ({
      service,
      listCents: rateCents,
      ownCents: rates[service] ?? null,
    })),
  };
}

export async function usualConsultant(actor: Principal, id: string): Promise<UsualConsultant> {
  authorize(actor, "clients.read");
  const client = found(
    await db.client.findUnique({ where: { id }, select: { consultantId: true } }),
    "client",
  );
  const options = await consultantOptions(db);
  return {
    consultantId: options.find(({ value }) => value === client.consultantId)?.value ?? "",
    options,
  };
}
