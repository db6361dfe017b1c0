import type { Client, Tx, User } from "~/platform/db/client.server";
import { DomainError, found } from "../basics/errors";
import {
  CLIENT_COLUMNS,
  type ClientLabel,
  contactOf,
  FIRST_MANAGER,
  labelClient,
} from "./client-label";

export type ClientWithContact = Client & { contact: User };

export async function readClient(reader: Tx, id: string): Promise<ClientWithContact> {
  const client = found(
    await reader.client.findUnique({ where: { id }, include: { people: FIRST_MANAGER } }),
    "client",
  );
  return { ...client, contact: contactOf(client) };
}

export async function readClientLabel(reader: Tx, id: string): Promise<ClientLabel> {
  return labelClient(
    found(await reader.client.findUnique({ where: { id }, ...CLIENT_COLUMNS }), "client"),
  );
}

/** The person whom a session or an order names, or if none, removed or disabled, its first manager. */
export async function personFor(
  reader: Tx,
  { clientId, personId }: { clientId: string; personId: string | null },
): Promise<User> {
  const where = { id: personId ?? "", clientId, anonymisedAt: null };
  const person = personId ? await reader.user.findUnique({ where }) : null;
  if (person && !person.isDisabled) return person;
  const { contact } = await readClient(reader, clientId);
  return person && contact.isDisabled ? person : contact;
}

export async function clientIdOf(reader: Tx, userId: string): Promise<string> {
  const user = await reader.user.findUniqueOrThrow({
    where: { id: userId },
    select: { clientId: true },
  });
  return user.clientId;
}

export async function findOpenClient(reader: Tx, id: string): Promise<Client> {
  const client = found(await reader.client.findUnique({ where: { id } }), "client");
  if (client.mergedIntoId) throw new DomainError("This client has been merged into another.");
  if (client.closedAt) throw new DomainError("This client has been closed.");
  return client;
}
