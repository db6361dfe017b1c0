import type { Principal } from "../../access/principal";
import { sum } from "../../basics/numbers";
import type { Upload } from "../../submissions/uploads";
import { type Draft, DraftStore } from "./draft-store.server";
import type { Layout } from "./layout";
import { type ClientFile, readClients, readImportFile } from "./read-file.server";

const BYTES_A_ROW = 1000;

/** A file holds its text as it came, and again in its rows. */
export const clientDrafts = new DraftStore<ClientFile>(({ spreadsheet, rows }) => {
  const textBytes = sum(spreadsheet.sheets.map(({ bytes }) => bytes.buffer.byteLength));
  return 2 * textBytes + BYTES_A_ROW * rows.length;
});

export function startImport(actor: Principal, uploads: Upload[]): Promise<string> {
  return clientDrafts.start(actor, uploads, readImportFile);
}

export function rereadDraft(
  { file, ...origin }: Draft<ClientFile>,
  change: { sheetIndex: number } | { layout: Layout } | { groupsByCompany: boolean },
): Promise<string> {
  return clientDrafts.keep(origin, async () => {
    if ("groupsByCompany" in change) return { ...file, ...change };
    const reread = await ("layout" in change
      ? readClients(file.spreadsheet, file.sheetIndex, change.layout)
      : readClients(file.spreadsheet, change.sheetIndex));
    return { ...reread, groupsByCompany: file.groupsByCompany };
  });
}
