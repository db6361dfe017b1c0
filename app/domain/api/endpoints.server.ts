import { create, type Endpoint, list, one, removed } from "./endpoint.server";
import { clients, newClient } from "./resources/clients.server";
import { invoices, newInvoice } from "./resources/invoices.server";
import { leads, newLead } from "./resources/leads.server";
import { payments } from "./resources/payments.server";
import { newReply, replies } from "./resources/replies.server";
import { newTicket, tickets } from "./resources/tickets.server";
import { newTimeEntry, time } from "./resources/time.server";

/** All that the API does. Requests are routed by it, and the OpenAPI document is made from it. */
export const ENDPOINTS: Endpoint[] = [
  list(clients, {
    path: "/clients",
    operationId: "listClients",
    summary: "List clients with their balances",
  }),
  create(clients, newClient, "/clients"),
  removed(clients, "/clients/removed"),
  one(clients, "/clients/{id}"),

  list(time, {
    path: "/time",
    operationId: "listTimeEntries",
    summary: "List work done, in calls and at desks",
  }),
  create(time, newTimeEntry, "/time"),
  removed(time, "/time/removed"),
  one(time, "/time/{id}"),

  list(invoices, {
    path: "/invoices",
    operationId: "listInvoices",
    summary: "List invoices and their drafts",
    description: "Quotes are no invoices, nor are purchases by card, which have only a receipt.",
  }),
  create(invoices, newInvoice, "/invoices"),
  removed(invoices, "/invoices/removed"),
  one(invoices, "/invoices/{id}"),

  list(payments, { path: "/payments", operationId: "listPayments", summary: "List payments" }),
  removed(payments, "/payments/removed"),
  one(payments, "/payments/{id}"),

  list(tickets, { path: "/tickets", operationId: "listTickets", summary: "List tickets" }),
  create(tickets, newTicket, "/tickets"),
  removed(tickets, "/tickets/removed"),
  one(tickets, "/tickets/{id}"),

  list(
    replies,
    {
      path: "/tickets/{id}/replies",
      operationId: "listReplies",
      summary: "List a ticket's replies",
    },
    tickets,
  ),
  create(replies, newReply, "/tickets/{id}/replies", "/replies"),
  one(replies, "/replies/{id}"),

  list(leads, { path: "/leads", operationId: "listLeads", summary: "List leads, spam included" }),
  create(leads, newLead, "/leads"),
  removed(leads, "/leads/removed"),
  one(leads, "/leads/{id}"),
];

/** The endpoints at a path such as "/clients/42", one for each method. The first path that fits wins. */
export function endpointsAt(path: string): { endpoints: Endpoint[]; pathId: string } {
  const segments = path.split("/");
  const match = ENDPOINTS.find((endpoint) => {
    const pattern = endpoint.path.split("/");
    const fits = (part: string, index: number): boolean =>
      part === "{id}" || part === segments[index];
    return pattern.length === segments.length && pattern.every(fits);
  });
  return {
    endpoints: ENDPOINTS.filter((endpoint) => endpoint.path === match?.path),
    pathId: segments[match?.path.split("/").indexOf("{id}") ?? -1] ?? "",
  };
}
