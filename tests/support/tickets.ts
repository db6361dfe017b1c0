import { asPerson } from "~/domain/access/principal";
import { openTicket } from "~/domain/tickets/write.server";
import type { User } from "~/platform/db/client.server";

/** Returns the ticket's id. */
export function makeTicket(
  client: User,
  details: Partial<Parameters<typeof openTicket>[0]> = {},
): Promise<string> {
  return openTicket({
    actor: asPerson(client),

    service: "technical-issue",
    priority: "medium",
    subject: "Checkout is slow",
    description: "It takes ten seconds to load.",
    ...details,
  });
}
