import type { Tx, User } from "~/platform/db/client.server";
import { canonicalAddress } from "~/platform/email-address";
import { DomainError } from "../basics/errors";
import { emailField, lineField, optional } from "../basics/fields";
import { survivorOf } from "./merged-clients.server";

/** How a form of the panel names a client. */
export interface ClientReference {
  /** A client's id, or the address of one of its people. */
  client?: string | null;
  /** The address, as the forms of earlier releases sent it. */
  email?: string | null;
}

export const clientFields = {
  client: optional(lineField("Client", 254)),
  email: optional(emailField),
};

export interface ChosenClient {
  clientId: string;
  /** The one whose address was given, or the client's only one. */
  person: User | null;
}

/** The id of a client that has been merged stands for the client that took it over. */
export async function resolveClient(
  reader: Tx,
  { client, email }: ClientReference,
): Promise<ChosenClient> {
  const field = !client && email ? "email" : "client";
  const reference = client ?? email;
  if (!reference) throw new DomainError("Choose a client.", { field });

  if (reference.includes("@")) {
    const address = canonicalAddress(reference) ?? reference;
    const person = await reader.user.findUnique({ where: { email: address, anonymisedAt: null } });
    if (!person) throw new DomainError(`No client has the address ${address}.`, { field });
    return { clientId: person.clientId, person };
  }

  const clientId = await survivorOf(reader, reference);
  const people = await reader.user.findMany({ where: { clientId, anonymisedAt: null }, take: 2 });
  const [first, second] = people;
  if (!first) throw new DomainError("That client was not found. Search for it again.", { field });
  return { clientId, person: second ? null : first };
}
