import { actorFor } from "~/domain/actor";
import { openTicket } from "~/domain/tickets/write.server";
import type { Upload } from "~/domain/uploads";
import type { User } from "~/platform/db/client.server";

export function upload(name: string, content: string | Buffer, contentType = "text/plain"): Upload {
  return { name, contentType, bytes: Buffer.from(content) };
}

/** Returns the ticket's id. */
export function makeTicket(
  client: User,
  details: Partial<Parameters<typeof openTicket>[0]> = {},
): Promise<string> {
  return openTicket({
    actor: actorFor(client),
    userId: client.id,
    service: "technical-issue",
    priority: "medium",
    subject: "Checkout is slow",
    description: "It takes ten seconds to load.",
    ...details,
  });
}
