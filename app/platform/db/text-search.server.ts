/**
 * Makes Prisma's `contains` compare text as `foldText` gives it. The SQL functions exist on the
 * app's connection only, and nothing in the schema calls them, so any SQLite can use the file.
 */
import type Database from "better-sqlite3";
import { foldText } from "../fold-text";

export function addSearchFunctions(database: Database.Database): void {
  database.function("fold_text", { deterministic: true }, (text: unknown) =>
    typeof text === "string" ? foldText(text) : null,
  );
}

/** The condition that a column holds a word. A word that is all punctuation is taken as it is. */
export function holdsWordSql(column: string, word: string): { sql: string; args: string[] } {
  const folded = foldText(word);
  if (!folded) return { sql: `instr(${column}, ?) > 0`, args: [word] };
  // Calling JavaScript for every row is slow, so SQLite first rules out what it can. Folding ASCII
  // only drops characters, so such text must have the word's letters in order.
  const lettersInOrder = `%${[...folded.replaceAll("%", "")].join("%")}%`;
  const mayHold = `${column} LIKE ? OR length(${column}) < octet_length(${column})`;
  return {
    sql: `((${mayHold}) AND instr(fold_text(${column}), ?) > 0)`,
    args: [lettersInOrder, folded],
  };
}
