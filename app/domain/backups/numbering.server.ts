/** Documents issued after a backup are in clients' hands, so their numbers are spent. */
import type Database from "better-sqlite3";
import { MINUTE_MS, now } from "~/platform/clock";
import { readDatabase, readDatabaseIfAble } from "~/platform/db/files.server";
import { originOf } from "~/platform/db/migrate.server";
import { COUNTED_SERIES } from "../documents/document";

const MINIMUM_SKIP = 1000;

interface Books {
  originId: string;
  lastEventId: number;
  lastNumbers: Map<string, number>;
}

export interface Numbering {
  lastNumbers: Map<string, number>;
  /** Zero when the replaced database could say exactly which numbers were used. */
  skipped: number;
}

function readBooks(database: Database.Database): Books {
  const counters = database.prepare("SELECT series, lastNumber FROM DocumentCounter").raw().all();
  const lastEventId = database.prepare("SELECT max(id) FROM AuditEvent").pluck().get();
  return {
    originId: originOf(database).id,
    lastEventId: Number(lastEventId),
    lastNumbers: new Map(counters as [string, number][]),
  };
}

/** Grows with time, so that restoring the same backup again later skips further still. */
function safeSkip(backedUpAt: Date): number {
  const minutes = Math.floor((now().getTime() - backedUpAt.getTime()) / MINUTE_MS);
  return MINIMUM_SKIP + Math.max(minutes, 0);
}

/** The last number of each series that may have been given out. */
export function numberingAfterRestore(
  files: { restored: string; replaced: string },
  backedUpAt: Date,
): Numbering {
  const restored = readDatabase(files.restored, readBooks);
  const replaced = readDatabaseIfAble(files.replaced, readBooks);
  const knowsWhatFollowed =
    replaced?.originId === restored.originId && replaced.lastEventId >= restored.lastEventId;
  const skipped = knowsWhatFollowed ? 0 : safeSkip(backedUpAt);

  const lastNumbers = new Map<string, number>();
  for (const series of COUNTED_SERIES) {
    const fromBackup = (restored.lastNumbers.get(series) ?? 0) + skipped;
    const lastNumber = Math.max(fromBackup, replaced?.lastNumbers.get(series) ?? 0);
    if (lastNumber > 0) lastNumbers.set(series, lastNumber);
  }
  return { lastNumbers, skipped };
}
