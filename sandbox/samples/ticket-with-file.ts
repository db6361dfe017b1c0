import { asPerson } from "~/domain/access/principal";
import { openTicket } from "~/domain/tickets/write.server";
import type { User } from "~/platform/db/client.server";
import { upload } from "./upload";

/** Returns the ticket's id. */
export function ticketWithFile(client: User, bytes: Buffer): Promise<string> {
  return openTicket({
    actor: asPerson(client),

    service: "web-development",
    priority: "medium",
    subject: "Test ticket",
    description: "The file is attached.",
    files: [upload("notes.txt", bytes)],
  });
}
