import type { z } from "zod";
import type { Principal } from "../../access/principal";
import type { Upload } from "../../submissions/uploads";
import { type Draft, DraftStore } from "../import/draft-store.server";
import type { Matches } from "./matches";
import { chosenMatches, guessMatches, type matchesSchema } from "./matching.server";
import { type HistoryFile, readHistoryFile } from "./read.server";

export interface MatchedHistory extends HistoryFile {
  matches: Matches;
  /** False while the matches are only guesses. */
  isConfirmed: boolean;
}

const BYTES_A_ROW = 250;

export const historyDrafts = new DraftStore<MatchedHistory>(
  ({ bytes, entries, unreadableRows }) =>
    bytes + BYTES_A_ROW * (entries.length + unreadableRows.length),
);

export function startHistoryImport(actor: Principal, uploads: Upload[]): Promise<string> {
  return historyDrafts.start(actor, uploads, async (bytes) => {
    const file = await readHistoryFile(bytes);
    return { ...file, matches: await guessMatches(file), isConfirmed: false };
  });
}

export function confirmMatches(
  { file, ...origin }: Draft<MatchedHistory>,
  fields: z.infer<typeof matchesSchema>,
): Promise<string> {
  return historyDrafts.keep(origin, async () => ({
    ...file,
    matches: await chosenMatches(file, fields),
    isConfirmed: true,
  }));
}
