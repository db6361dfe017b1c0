import type { Tx } from "~/platform/db/client.server";
import { clientPath, labelClient } from "../accounts/client-label";
import { fullName } from "../basics/format";
import { leadPath } from "../leads/lead";
import { leadOf, type WholeQuote } from "./find.server";

/** Whom a quote is for, as the panel names them. */
export interface Recipient {
  name: string;
  email: string;
  path: string;
  isLead: boolean;
}

export function leadAsRecipient(lead: NonNullable<WholeQuote["lead"]>): Recipient {
  const name = lead.company ?? fullName(lead);
  return { name, email: lead.email, path: leadPath(lead.id), isLead: true };
}

export function recipientOf(quote: WholeQuote): Recipient {
  const lead = leadOf(quote);
  if (lead) return leadAsRecipient(lead);
  const { id, name, email } = labelClient(quote.order.client);
  return { name, email, path: clientPath(id), isLead: false };
}

/** A lead's own address, or those of a client's managers, who alone can commit it. */
export async function addresseesOf(
  reader: Tx,
  quote: WholeQuote,
): Promise<{ email: string; id?: string }[]> {
  const lead = leadOf(quote);
  if (lead) return [{ email: lead.email }];
  return reader.user.findMany({
    where: { clientId: quote.order.clientId, clientRole: "manager", isDisabled: false },
    select: { id: true, email: true },
    orderBy: { createdAt: "asc" },
  });
}
