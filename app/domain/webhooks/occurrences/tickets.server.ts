import type { Event, Ticket, Tx } from "~/platform/db/client.server";
import type { ReplyDetails } from "../../events/details";
import { siteUrl } from "../../settings/store.server";
import { adminTicketPath, ticketReference } from "../../tickets/ticket";
import { namedClient } from "./client.server";
import type { Describe, Occurrence } from "./occurrence";

function ticketOf(reader: Tx, { subjectId }: Event): Promise<Ticket | null> {
  return reader.ticket.findUnique({ where: { id: subjectId ?? "" } });
}

/** Gives the subject, and never what was written. */
async function describeTicket(
  reader: Tx,
  { id: ticketId, clientId, subject, service, priority }: Ticket,
  { verb, isByStaff }: { verb: string; isByStaff: boolean },
): Promise<Occurrence | null> {
  const client = await namedClient(reader, clientId);
  if (!client) return null;
  const reference = ticketReference(ticketId);
  const by = isByStaff ? "staff" : "client";
  const url = siteUrl(adminTicketPath(ticketId));
  const author = isByStaff ? `staff for ${client.name}` : client.name;
  return {
    data: { ticketId, reference, ...client.data, subject, service, priority, by, url },
    summary: `Ticket ${reference} ${verb} by ${author}: ${subject}`,
    about: { ...client.about, ticketId },
  };
}

export const describeOpened: Describe = async (reader, event) => {
  const ticket = await ticketOf(reader, event);
  if (!ticket) return null;
  return describeTicket(reader, ticket, { verb: "opened", isByStaff: ticket.openedById !== null });
};

export const describeAnswered: Describe = async (reader, event) => {
  const ticket = await ticketOf(reader, event);
  if (!ticket || !event.details) return null;
  const { isStaffReply } = event.details as ReplyDetails;
  return describeTicket(reader, ticket, { verb: "answered", isByStaff: isStaffReply });
};
