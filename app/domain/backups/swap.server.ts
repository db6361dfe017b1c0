import fs from "node:fs";
import path from "node:path";
import { env, StartupError } from "~/platform/env.server";
import { DATA_NAMES } from "~/platform/paths.server";
import { timeStamp } from "./stored.server";

const { database, secret, attachments } = DATA_NAMES;
/** SQLite's and Litestream's files would corrupt a database that they were not written for. */
const DATABASE_FILES = [
  database,
  `${database}-wal`,
  `${database}-shm`,
  `${database}-journal`,
  `.${database}-litestream`,
];

function inData(name: string): string {
  return path.join(env().DATA_DIR, name);
}

function markerFile(): string {
  return inData("restore-unfinished");
}

/** Half-swapped data must not be served, least of all as a new, empty site. */
export function requireFinishedRestore(): void {
  if (!fs.existsSync(markerFile())) return;
  throw new StartupError(`A restore into ${env().DATA_DIR} was interrupted. Run it again.`);
}

function setAside(names: string[]): string | null {
  const present = names.filter((name) => fs.existsSync(inData(name)));
  if (present.length === 0) return null;
  const folder = fs.mkdtempSync(inData(`replaced-${timeStamp()}-`));
  for (const name of present) fs.renameSync(inData(name), path.join(folder, name));
  return folder;
}

function flush(file: string): void {
  const descriptor = fs.openSync(file, "r+");
  fs.fsyncSync(descriptor);
  fs.closeSync(descriptor);
}

/** Moves what `staging` holds into `DATA_DIR`. Returns the folder that keeps what was there. */
export function swapIn(staging: string): string | null {
  for (const entry of fs.readdirSync(staging, { recursive: true, withFileTypes: true })) {
    if (entry.isFile()) flush(path.join(entry.parentPath, entry.name));
  }
  const extras = [secret, attachments].filter((name) => fs.existsSync(path.join(staging, name)));

  fs.writeFileSync(markerFile(), "", { flush: true });
  const keptIn = setAside([...DATABASE_FILES, ...extras]);
  for (const name of [...extras, database]) fs.renameSync(path.join(staging, name), inData(name));
  fs.rmSync(markerFile());
  return keptIn;
}
