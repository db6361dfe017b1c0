/** What a restore means for the API's keys, and for the programs that follow its changes. */
import { CHANGE_LISTS, nextStampSql } from "~/platform/db/change-triggers";
import { Prisma, type Tx } from "~/platform/db/client.server";
import { readDatabaseIfAble } from "~/platform/db/files.server";
import { databaseFile } from "~/platform/paths.server";
import { COMMAND_LINE } from "../access/principal";
import { endKey } from "../api/keys.server";

/** What the replaced database knew. */
interface ApiState {
  liveKeyIds: string[];
  /** The records that changed after the backup, some of which it does not have. */
  laterChanges: [list: string, recordId: string][];
}

/** Empty if the replaced database is missing, damaged or older than the API. */
function apiStateIn(file: string, backedUpAt: Date): ApiState {
  const state = readDatabaseIfAble(file, (database) => ({
    liveKeyIds: database
      .prepare<[], string>("SELECT id FROM ApiKey WHERE revokedAt IS NULL")
      .pluck()
      .all(),
    laterChanges: database
      .prepare<[number], [string, string]>(
        "SELECT list, recordId FROM RecordChange WHERE stamp >= ? * 1000",
      )
      .raw()
      .all(backedUpAt.getTime()),
  }));
  return state ?? { liveKeyIds: [], laterChanges: [] };
}

/** Any other key may have been revoked since the backup, and must not come back to life. */
async function keepOnlyLiveKeys(tx: Tx, liveKeyIds: string[]): Promise<void> {
  const keys = await tx.apiKey.findMany({ where: { revokedAt: null, id: { notIn: liveKeyIds } } });
  for (const key of keys) await endKey(tx, COMMAND_LINE, key, " after a restore");
}

/** Every record may have gone back, so each counts as changed, and those that are lost as removed. */
async function markAllChanged(tx: Tx, laterChanges: ApiState["laterChanges"]): Promise<void> {
  await tx.$executeRaw`
    INSERT OR IGNORE INTO RecordChange
    SELECT value ->> 0, value ->> 1, 0 FROM json_each(${JSON.stringify(laterChanges)})`;
  for (const list of CHANGE_LISTS) {
    await tx.$executeRaw`
      UPDATE RecordChange SET stamp = (SELECT ${Prisma.raw(nextStampSql(list))})
      WHERE list = ${list}`;
  }
}

/** `tx` is on the staged copy, so the site's own file is still the one that will be replaced. */
export async function settleRestoredApi(tx: Tx, backedUpAt: Date): Promise<void> {
  const replaced = apiStateIn(databaseFile(), backedUpAt);
  await keepOnlyLiveKeys(tx, replaced.liveKeyIds);
  await markAllChanged(tx, replaced.laterChanges);
}
