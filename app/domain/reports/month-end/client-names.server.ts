import { db } from "~/platform/db/client.server";
import { CLIENT_COLUMNS, labelClient } from "../../accounts/client-label";
import { batchesOf } from "../../basics/batches";

const CLIENTS_AT_ONCE = 500;

/** Gives each row its client's present name. A merged client keeps its own rows. */
export async function withClientNames<Row extends { clientId: string | null }>(
  rows: Row[],
): Promise<(Row & { clientName: string })[]> {
  const ids = [...new Set(rows.flatMap(({ clientId }) => clientId ?? []))];
  const names = new Map<string | null, string>();
  for (const batch of batchesOf(ids, CLIENTS_AT_ONCE)) {
    const select = { ...CLIENT_COLUMNS.select, mergedInto: CLIENT_COLUMNS };
    for (const client of await db.client.findMany({ where: { id: { in: batch } }, select })) {
      const { name } = labelClient(client.mergedInto ?? client);
      names.set(client.id, client.mergedInto ? `Merged into ${name}` : name);
    }
  }
  return rows.map((row) => ({ ...row, clientName: names.get(row.clientId) ?? "No client" }));
}
