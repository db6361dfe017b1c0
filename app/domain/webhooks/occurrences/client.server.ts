import type { Tx } from "~/platform/db/client.server";
import { FIRST_MANAGER, labelClient } from "../../accounts/client-label";
import type { Occurrence } from "./occurrence";

interface NamedClient {
  name: string;
  data: { clientId: string; clientName: string };
  about: Occurrence["about"];
}

/** A client that is no company goes by a person's name, so erasing that person must find it. */
export async function namedClient(reader: Tx, id: string | null): Promise<NamedClient | null> {
  if (!id) return null;
  const client = await reader.client.findUnique({
    where: { id },
    include: { people: FIRST_MANAGER },
  });
  if (!client) return null;
  const { name } = labelClient(client);
  return {
    name,
    data: { clientId: id, clientName: name },
    about: { clientId: id, personId: client.name ? null : client.people[0]?.id },
  };
}
