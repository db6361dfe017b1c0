import { db } from "~/platform/db/client.server";

/** Throws unless the database answers a real query. */
export async function pingDatabase(): Promise<void> {
  await db.setting.count();
}
