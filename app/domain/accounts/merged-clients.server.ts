/**
 * A merge hands every record to the surviving client, except ledger entries, which never change.
 * `mergedIntoId` always names the last survivor of a chain of merges, so one step finds them all.
 */
import { Prisma, type Tx } from "~/platform/db/client.server";

export async function survivorOf(reader: Tx, id: string): Promise<string> {
  const client = await reader.client.findUnique({ where: { id }, select: { mergedIntoId: true } });
  return client?.mergedIntoId ?? id;
}

/** The ids under which a client's ledger entries stand, as a subquery. */
export function ledgerOwnersSql(clientId: string): Prisma.Sql {
  return Prisma.sql`SELECT ${clientId} AS id UNION ALL SELECT id FROM Client WHERE mergedIntoId = ${clientId}`;
}

export async function ledgerOwners(reader: Tx, clientId: string): Promise<string[]> {
  const owners = await reader.$queryRaw<{ id: string }[]>(ledgerOwnersSql(clientId));
  return owners.map(({ id }) => id);
}
