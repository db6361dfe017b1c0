import type { EventType } from "../../events/types";
import type { WebhookType } from "../webhook";
import { describeLowBalance } from "./balances.server";
import { describeIntroCall, describeSession } from "./bookings.server";
import { describeIssued, describeOverdue, describePaid } from "./invoices.server";
import { describeLead } from "./leads.server";
import type { Describe } from "./occurrence";
import { describeAnswered, describeOpened } from "./tickets.server";

/** The recorded events that go out, and as what. Every other stays inside. */
export const SOURCES: Partial<Record<EventType, { type: WebhookType; describe: Describe }>> = {
  "lead.created": { type: "lead.received", describe: describeLead },
  "session.scheduled": { type: "booking.made", describe: describeSession("Booked") },
  "session.moved": { type: "booking.moved", describe: describeSession("Moved") },
  "session.cancelled": { type: "booking.cancelled", describe: describeSession("Cancelled") },
  "intro_call.booked": { type: "booking.made", describe: describeIntroCall("Booked") },
  "intro_call.moved": { type: "booking.moved", describe: describeIntroCall("Moved") },
  "intro_call.cancelled": { type: "booking.cancelled", describe: describeIntroCall("Cancelled") },
  "balance.ran_low": { type: "balance.low", describe: describeLowBalance },
  "order.invoiced": { type: "invoice.issued", describe: describeIssued },
  "order.paid": { type: "invoice.paid", describe: describePaid },
  "order.overdue": { type: "invoice.overdue", describe: describeOverdue },
  "ticket.created": { type: "ticket.opened", describe: describeOpened },
  "ticket.replied": { type: "ticket.answered", describe: describeAnswered },
};
