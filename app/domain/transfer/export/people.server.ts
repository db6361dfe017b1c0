import { db, type User } from "~/platform/db/client.server";
import { BILLING_COLUMNS } from "../../accounts/profile.server";
import type { BillingDetails } from "../../accounts/schemas";
import { fullName } from "../../basics/format";
import { ticketServiceName } from "../../tickets/services.server";
import { ticketReference } from "../../tickets/ticket";
import { type Batch, type Columns, csvTable } from "./table.server";

const PERSON = { select: { email: true, firstName: true, lastName: true } } as const;

export const CONTACT_COLUMNS: Columns<BilledUser> = {
  Email: (user) => user.email,
  "First name": (user) => user.firstName,
  "Last name": (user) => user.lastName,
  Phone: (user) => user.phone,
  Company: (user) => user.company ?? user.client.name,
};

export type BilledUser = User & { client: BillingDetails & { name: string | null } };

export const ACCOUNT_COLUMNS: Columns<BilledUser> = {
  "Billing name": (user) => user.client.billingName,
  "Billing address": (user) => user.client.billingAddress,
  "Tax ID": (user) => user.client.billingTaxId,
  "Time zone": (user) => user.timeZone,
};

/** By these, an import puts the people of one client together again. */
export const COMPANY_COLUMNS: Columns<BilledUser> = {
  "Client company": (user) => user.client.name,
  "Client role": (user) => user.clientRole,
  "Hourbank client ID": (user) => user.clientId,
};

export function statusOf(user: User): string {
  return user.isDisabled ? "disabled" : "active";
}

/** Deleted users are left out, so that importing the file cannot bring them back. */
export const users = csvTable(
  (batch: Batch) =>
    db.user.findMany({
      ...batch,
      where: { ...batch.where, anonymisedAt: null },
      include: { client: { select: { ...BILLING_COLUMNS.select, name: true } } },
    }),
  {
    ...CONTACT_COLUMNS,
    ...ACCOUNT_COLUMNS,
    Role: ({ staffRole }) => (staffRole === "owner" ? "admin" : (staffRole ?? "client")),
    Status: statusOf,
    Verified: (user) => user.emailVerifiedAt !== null,
    "Created at": (user) => user.createdAt,
    "User ID": (user) => user.id,
    ...COMPANY_COLUMNS,
  },
);

export const leads = csvTable((batch: Batch) => db.lead.findMany(batch), {
  "Received at": (lead) => lead.createdAt,
  Email: (lead) => lead.email,
  "First name": (lead) => lead.firstName,
  "Last name": (lead) => lead.lastName,
  Phone: (lead) => lead.phone,
  Company: (lead) => lead.company,
  "Service category": (lead) => lead.serviceCategory,
  "Specific service": (lead) => lead.specificService,
  Message: (lead) => lead.message,
  Status: (lead) => lead.status,
  Notes: (lead) => lead.notes,
  "Lead ID": (lead) => lead.id,
  "Source page": (lead) => lead.sourcePath,
  Campaign: (lead) => lead.campaign,
  "Campaign source": (lead) => lead.campaignSource,
  "Campaign medium": (lead) => lead.campaignMedium,
});

export const tickets = csvTable(
  (batch: Batch) => db.ticket.findMany({ ...batch, include: { person: PERSON, assignee: PERSON } }),
  {
    Ticket: (ticket) => ticketReference(ticket.id),
    "Created at": (ticket) => ticket.createdAt,
    Email: (ticket) => ticket.person.email,
    Client: (ticket) => fullName(ticket.person),
    Subject: (ticket) => ticket.subject,
    Description: (ticket) => ticket.description,
    Service: (ticket) => ticketServiceName(ticket.service),
    Status: (ticket) => ticket.status,
    Priority: (ticket) => ticket.priority,
    Assignee: (ticket) => ticket.assignee?.email,
    "Waiting for staff": (ticket) => ticket.awaitsStaff,
    "Updated at": (ticket) => ticket.updatedAt,
    "Ticket ID": (ticket) => ticket.id,
    "Opened by staff": (ticket) => ticket.openedById !== null,
  },
);

export const ticketReplies = csvTable(
  (batch: Batch) => db.ticketMessage.findMany({ ...batch, include: { author: PERSON } }),
  {
    Ticket: (reply) => ticketReference(reply.ticketId),
    "Sent at": (reply) => reply.createdAt,
    Author: (reply) => reply.author?.email,
    "From staff": (reply) => reply.isStaffReply,
    Message: (reply) => reply.message,
    "Ticket ID": (reply) => reply.ticketId,
  },
);
