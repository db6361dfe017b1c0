import type { Permission } from "../../access/permissions";

/** What can be exported, in the order in which it is offered. */
export const EXPORTS = [
  {
    name: "users",
    label: "Users",
    holds: "Names, contact and billing details, roles and status. Can be imported again.",
  },
  {
    name: "balances",
    label: "Balances",
    holds: "The hours that clients have left, with value and expiry. Can be imported again.",
  },
  { name: "orders", label: "Orders", holds: "Every order, with what was paid and refunded." },
  {
    name: "invoices",
    label: "Invoices",
    holds: "Issued invoices, with their tax and what is outstanding.",
  },
  {
    name: "credit-notes",
    label: "Credit notes",
    holds: "Refunds, corrections and write-offs, with their tax.",
  },
  { name: "payments", label: "Payments", holds: "Money received, with refunds and references." },
  { name: "ledger", label: "Ledger", holds: "Every movement of minutes: who, when and why." },
  { name: "sessions", label: "Sessions", holds: "Times, minutes used and work notes." },
  {
    name: "time",
    label: "Time",
    holds: "All work done, and how much of it is covered, unbilled or invoiced.",
  },
  { name: "tickets", label: "Tickets", holds: "Subjects, descriptions and status." },
  {
    name: "ticket-replies",
    label: "Ticket replies",
    holds: "Conversations, without internal notes.",
  },
  {
    name: "leads",
    label: "Leads",
    holds: "Inquiries, with the page and campaign that they came from.",
  },
] as const;

export type ExportName = (typeof EXPORTS)[number]["name"];

/** The books. The other files hold people's details or conversations, and are the owner's alone. */
const FOR_BOOKKEEPING: ExportName[] = [
  "balances",
  "orders",
  "invoices",
  "credit-notes",
  "payments",
  "ledger",
  "sessions",
  "time",
];

export function permissionFor(name: ExportName): Permission {
  return FOR_BOOKKEEPING.includes(name) ? "reports.read" : "data.transfer";
}
