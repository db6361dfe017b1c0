import { now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { formatInstant } from "../format";
import { settings } from "../settings/store.server";

/**
 * Keeps sums that read a whole table until the books or the date change. Every change of money or
 * minutes writes an audit row, whichever process makes it, so the newest row tells.
 */
export function untilBooksChange<Sums>(read: () => Promise<Sums>): () => Promise<Sums> {
  let last: { version: string; sums: Sums } | undefined;
  return async () => {
    const { timeZone } = settings().site;
    const newest = await db.auditEvent.findFirst({ orderBy: { id: "desc" } });
    const version = JSON.stringify([newest, timeZone, formatInstant(now(), timeZone, "date")]);
    if (last?.version !== version) last = { version, sums: await read() };
    return last.sums;
  };
}
