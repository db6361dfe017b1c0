import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import { HOUR_MS } from "~/platform/clock";
import type { Actor } from "../../actor";
import { safeFileName, type Upload } from "../../uploads";
import { unreadable } from "./decode";
import { type ClientFile, readClientFile } from "./read-file.server";

export interface Draft {
  ownerId: string | null;
  fileName: string;
  file: ClientFile;
}

const MAX_ROWS_HELD = 30_000;

/** Files between their upload and their import. Held in memory, so an abandoned one leaves nothing. */
const drafts = new LRUCache<string, Draft>({
  max: 50,
  maxSize: MAX_ROWS_HELD,
  sizeCalculation: ({ file }) => file.rows.length,
  ttl: HOUR_MS,
  ttlAutopurge: true,
});

/** Reads an upload and keeps it for its preview. Returns the draft's id. */
export async function startImport(actor: Actor, [upload]: Upload[]): Promise<string> {
  if (!upload) throw unreadable("Choose a CSV file");
  const file = await readClientFile(upload.bytes);
  const id = randomUUID();
  drafts.set(id, { ownerId: actor.id, fileName: safeFileName(upload.name), file });
  return id;
}

/** Null after an hour or a restart. */
export function findDraft(actor: Actor, draftId: string): Draft | null {
  const draft = drafts.get(draftId);
  return draft?.ownerId === actor.id ? draft : null;
}
