import { db } from "~/platform/db/client.server";

/**
 * Keeps sums that read a whole table until the books change, or what `alsoDependsOn` returns.
 * Every change of money or minutes writes an audit row, whichever process makes it.
 */
export function untilBooksChange<Sums>(
  read: () => Promise<Sums>,
  alsoDependsOn: () => unknown = () => null,
): () => Promise<Sums> {
  let last: { version: string; sums: Sums } | undefined;
  return async () => {
    const newest = await db.auditEvent.findFirst({ orderBy: { id: "desc" } });
    const version = JSON.stringify([newest, alsoDependsOn()]);
    if (last?.version !== version) last = { version, sums: await read() };
    return last.sums;
  };
}
