import fs from "node:fs";
import { DomainError } from "../basics/errors";

const SQLITE_START = "SQLite format 3";
const GZIP_START = "\x1f\x8b";

/** What a file is, by its first bytes. */
export function backupFormatOf(file: string): "archive" | "database" | "empty" | "other" {
  const entry = fs.statSync(file, { throwIfNoEntry: false });
  if (!entry) throw new DomainError(`There is no file at ${file}.`);
  if (!entry.isFile()) throw new DomainError(`${file} is not a file.`);
  if (entry.size === 0) return "empty";

  const bytes = Buffer.alloc(SQLITE_START.length);
  const descriptor = fs.openSync(file, "r");
  fs.readSync(descriptor, bytes);
  fs.closeSync(descriptor);
  const start = bytes.toString("latin1");
  if (start.startsWith(GZIP_START)) return "archive";
  return start === SQLITE_START ? "database" : "other";
}
