/** Keeps the trigram indexes, from the rows that triggers have noted in `SearchBacklog`. */
import { db, Prisma, transact, type Tx } from "~/platform/db/client.server";
import { SEARCH_INDEXES, type SearchIndex } from "~/platform/db/search-indexes";
import { giveWay } from "~/platform/give-way.server";

const BATCH_SIZE = 200;
const BATCHES_A_RUN = 25;

export function indexTable(index: SearchIndex): Prisma.Sql {
  return Prisma.raw(`search_${index}`);
}

/** Gives each record in the batch the integer that an index needs, and forgets deleted ones. */
async function renewKeys(tx: Tx, index: SearchIndex, batch: Prisma.Sql): Promise<void> {
  const table = Prisma.raw(SEARCH_INDEXES[index].table);
  const keys = Prisma.sql`FROM SearchKey WHERE recordId IN (${batch})`;
  await tx.$executeRaw`DELETE FROM ${indexTable(index)} WHERE rowid IN (SELECT id ${keys})`;
  await tx.$executeRaw`DELETE ${keys}`;
  await tx.$executeRaw`
    INSERT INTO SearchKey (recordId) SELECT id FROM ${table} WHERE id IN (${batch})`;
}

async function indexBatch(tx: Tx, index: SearchIndex): Promise<void> {
  const { table, fields } = SEARCH_INDEXES[index];
  const batch = Prisma.sql`
    SELECT recordId FROM SearchBacklog WHERE list = ${index} ORDER BY recordId LIMIT ${BATCH_SIZE}`;
  // An audit event's own id is an integer, and no event is ever deleted.
  const hasKeys = index !== "audit";
  if (hasKeys) await renewKeys(tx, index, batch);
  const key = hasKeys ? "(SELECT id FROM SearchKey WHERE recordId = record.id)" : "record.id";
  await tx.$executeRaw`
    INSERT OR REPLACE INTO ${indexTable(index)} (rowid, text)
    SELECT ${Prisma.raw(key)}, fold_text(concat_ws(' ', ${Prisma.raw(fields.join())}))
    FROM ${Prisma.raw(table)} record WHERE record.id IN (${batch})`;
  await tx.$executeRaw`DELETE FROM SearchBacklog WHERE list = ${index} AND recordId IN (${batch})`;
}

/** Indexes a few thousand waiting rows at most, and returns whether more may be left. */
export async function indexForSearch(): Promise<boolean> {
  for (let batch = 0; batch < BATCHES_A_RUN; batch += 1) {
    // Backwards by name, users come first and the long audit log last.
    const waiting = await db.searchBacklog.findFirst({ orderBy: { list: "desc" } });
    if (!waiting) return false;
    await transact((tx) => indexBatch(tx, waiting.list as SearchIndex));
    await giveWay();
  }
  return true;
}
