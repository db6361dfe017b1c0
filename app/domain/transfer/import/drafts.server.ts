import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import { HOUR_MS } from "~/platform/clock";
import { withLock } from "~/platform/locks.server";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { safeFileName, type Upload } from "../../submissions/uploads";
import { readUpload } from "../../submissions/uploads.server";
import type { Layout } from "./layout";
import { type ClientFile, readClients, readImportFile } from "./read-file.server";
import { unreadable } from "./refusals";

export interface Draft {
  ownerId: string | null;
  fileName: string;
  file: ClientFile;
}

const MAX_BYTES_HELD = 40 * 1024 * 1024;
const BYTES_A_ROW = 1000;

/** An estimate: the file's text as it came, and again in its rows. */
function sizeOf({ file }: Draft): number {
  const textBytes = file.spreadsheet.sheets.reduce(
    (total, { bytes }) => total + bytes.buffer.byteLength,
    1,
  );
  // The largest file is held too, alone.
  return Math.min(2 * textBytes + BYTES_A_ROW * file.rows.length, MAX_BYTES_HELD);
}

/** Files between their upload and their import. Held in memory, so an abandoned one leaves nothing. */
const drafts = new LRUCache<string, Draft>({
  max: 50,
  maxSize: MAX_BYTES_HELD,
  sizeCalculation: sizeOf,
  ttl: HOUR_MS,
  ttlAutopurge: true,
});

/** Files are read in turn, so that several uploads at once need the memory of one. */
async function keep(origin: Omit<Draft, "file">, read: () => Promise<ClientFile>): Promise<string> {
  const id = randomUUID();
  drafts.set(id, { ...origin, file: await withLock("import-draft", read) });
  return id;
}

/** Reads an upload and keeps it for its preview. Returns the draft's id. */
export async function startImport(actor: Principal, [upload]: Upload[]): Promise<string> {
  authorize(actor, "data.transfer");
  if (!upload) throw unreadable("Choose a CSV file or an .xlsx workbook");
  const origin = { ownerId: actor.id, fileName: safeFileName(upload.name) };
  return keep(origin, async () => readImportFile(await readUpload(upload)));
}

/** Returns the id of a new draft, so that a preview which is still open imports what it shows. */
export function rereadDraft(
  { file, ...origin }: Draft,
  change: { sheetIndex: number } | { layout: Layout } | { groupsByCompany: boolean },
): Promise<string> {
  return keep(origin, async () => {
    if ("groupsByCompany" in change) return { ...file, ...change };
    const reread = await ("layout" in change
      ? readClients(file.spreadsheet, file.sheetIndex, change.layout)
      : readClients(file.spreadsheet, change.sheetIndex));
    return { ...reread, groupsByCompany: file.groupsByCompany };
  });
}

/** Null after an hour or a restart. */
export function findDraft(actor: Principal, draftId: string): Draft | null {
  const draft = drafts.get(draftId);
  return draft?.ownerId === actor.id ? draft : null;
}
