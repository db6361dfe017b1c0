import { Readable } from "node:stream";
import { asPerson, SYSTEM } from "~/domain/access/principal";
import { updateLead } from "~/domain/leads/inbox.server";
import { receiveInquiry } from "~/domain/leads/receive.server";
import { inquirySchema } from "~/domain/leads/schemas";
import { receiveUpload } from "~/domain/submissions/uploads.server";
import { updateTicketAsStaff } from "~/domain/tickets/manage.server";
import { addNote, openTicket, replyAsClient, replyAsStaff } from "~/domain/tickets/write.server";
import { fromNow, HOUR_MS, setClock } from "~/platform/clock";
import type { Cast } from "./cast";
import { type Happening, workday } from "./timeline";

function anHourLater(): void {
  setClock(fromNow(HOUR_MS));
}

async function resolvedTicket({ admin: actor, client }: Cast): Promise<void> {
  const ticketId = await openTicket({
    actor: asPerson(client),

    service: "billing-payment",
    priority: "low",
    subject: "Can our tax ID go on receipts?",
    description: "Our accountant would like it on each one.",
  });
  anHourLater();
  const message = "Yes. Add it under Settings, Billing Details, and new receipts will carry it.";
  await replyAsStaff({ actor, ticketId, message });
  await updateTicketAsStaff({
    actor,
    ticketId,
    status: "resolved",
    priority: "low",
    assigneeId: null,
  });
}

async function ticketUnderWay({ admin, client }: Cast): Promise<void> {
  const owner = { actor: asPerson(client) };
  const bytes = Buffer.from("Step,Seconds\nBasket,0.8\nDelivery,7.4\nPayment,1.1\n");
  const file = { field: "files", name: "timings.csv", contentType: "text/csv" };
  const ticketId = await openTicket({
    ...owner,
    service: "e-commerce",
    priority: "high",
    subject: "The delivery step is slow on phones",
    description: "Since Monday it takes several seconds to open. Our timings are attached.",
    files: [await receiveUpload({ ...file, content: Readable.from([bytes]) })],
  });
  const staff = { actor: admin, ticketId };
  anHourLater();
  await addNote({ ...staff, note: "The carrier's rate lookup runs once for each item." });
  await replyAsStaff({ ...staff, message: "Thank you. Is it worse with a fuller basket?" });
  await updateTicketAsStaff({
    ...staff,
    status: "in_progress",
    priority: "high",
    assigneeId: admin.id,
  });
  anHourLater();
  await replyAsClient({ ...owner, ticketId, message: "Yes: one item is fine, and ten is not." });
}

function newTicket({ depot }: Cast): Promise<string> {
  return openTicket({
    actor: asPerson(depot),

    service: "predictive-analytics",
    priority: "medium",
    subject: "Add public holidays to the forecast",
    description: "It expects a normal Monday whenever we are closed.",
  });
}

function inquire(trade: string, details: Record<string, string>): Promise<string> {
  const sender = { firstName: trade, lastName: "Owner", company: `Sample ${trade}` };
  const contact = { email: `${trade.toLowerCase()}@example.com`, phone: "(919) 555-0142" };
  return receiveInquiry(SYSTEM, inquirySchema.parse({ ...sender, ...contact, ...details }));
}

async function contactedLead({ admin: actor }: Cast): Promise<void> {
  const id = await inquire("Brewery", {
    serviceCategory: "creative-services",
    specificService: "Logo Design",
    message: "We need a new logo before the spring festivals.",
  });
  await updateLead({ actor, id, status: "contacted", notes: "Sent a quote. Call next week." });
}

function overdueLead(): Promise<string> {
  const message = "Our orders live in three spreadsheets. Where would you start?";
  return inquire("Nursery", { serviceCategory: "crm-solutions", message });
}

function newLead(): Promise<string> {
  const message = "We would like to sell class passes online.";
  return inquire("Gym", {
    serviceCategory: "web-development",
    specificService: "E-commerce Development",
    message,
  });
}

export function conversations(cast: Cast): Happening[] {
  const steps: [daysAgo: number, step: (cast: Cast) => Promise<unknown>][] = [
    [30, resolvedTicket],
    [11, contactedLead],
    [7, overdueLead],
    [2, ticketUnderWay],
    [1, newTicket],
    [1, newLead],
  ];
  return steps.map(([daysAgo, step]) => ({ at: workday(-daysAgo, 12), happen: () => step(cast) }));
}
