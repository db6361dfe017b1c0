import fs from "node:fs";
import path from "node:path";
import { HOUR_MS, isWithinLast, now } from "~/platform/clock";
import { readDatabase, snapshotDatabase } from "~/platform/db/files.server";
import { env } from "~/platform/env.server";
import { withLock } from "~/platform/locks.server";
import { backupsFolder, DATA_NAMES, databaseFile } from "~/platform/paths.server";
import { DomainError } from "../basics/errors";
import { sum } from "../basics/numbers";
import { packArchive } from "./archive.server";
import type { BackupKind, Progress } from "./kinds";
import { backupPath, newBackupName, removeSurplus } from "./stored.server";

const PARTIAL_PREFIX = ".partial-";
const ABANDONED_AFTER_MS = 6 * HOUR_MS;
const MEGABYTE = 1024 * 1024;
/** Left free for the site's own writes. */
const SPARE_BYTES = 20 * MEGABYTE;

/** What a process that was killed in mid-backup left behind. */
function removeAbandonedWork(): void {
  for (const name of fs.readdirSync(backupsFolder())) {
    if (!name.startsWith(PARTIAL_PREFIX)) continue;
    const changedAt = fs.statSync(backupPath(name), { throwIfNoEntry: false })?.mtime;
    if (changedAt && isWithinLast(ABANDONED_AFTER_MS, changedAt)) continue;
    fs.rmSync(backupPath(name), { recursive: true, force: true });
  }
}

/** A backup must never be what fills the disk. */
function requireRoom(folder: string, bytes: number): void {
  const { bavail, bsize } = fs.statfsSync(folder);
  const missing = bytes + SPARE_BYTES - bavail * bsize;
  if (missing <= 0) return;
  const message = `The disk is too full for a backup. Free ${Math.ceil(missing / MEGABYTE)} MB more.`;
  throw new DomainError(message, { code: "unavailable" });
}

/** A hard link takes no room, and keeps a file that the site deletes meanwhile. */
async function stageFile(name: string, staging: string): Promise<boolean> {
  const source = path.join(env().DATA_DIR, name);
  const target = path.join(staging, name);
  if (!fs.existsSync(source)) return false;
  await fs.promises.link(source, target).catch(() => fs.promises.copyFile(source, target));
  return true;
}

/** The snapshot says which attachments belong, so the archive agrees with itself. */
async function stageAttachments(staging: string, progress: Progress): Promise<string[]> {
  const ids = readDatabase(path.join(staging, DATA_NAMES.database), (database) => {
    const column = (sql: string): string[] => database.prepare<[], string>(sql).pluck().all();
    // The backup before a migration is of an older schema.
    const hasMail = column("SELECT name FROM sqlite_schema").includes("IncomingMail");
    const mails = hasMail ? column("SELECT id FROM IncomingMail WHERE originalBytes NOT NULL") : [];
    return [...column("SELECT id FROM Attachment"), ...mails];
  });
  fs.mkdirSync(path.join(staging, DATA_NAMES.attachments));
  const names: string[] = [];
  for (const id of ids) {
    const name = `${DATA_NAMES.attachments}/${id}`;
    if (await stageFile(name, staging)) names.push(name);
    else progress(`Leaving out attachment ${id}, whose file is missing`);
  }
  return names;
}

async function stageData(staging: string, progress: Progress): Promise<string[]> {
  progress("Copying the database");
  requireRoom(staging, fs.statSync(databaseFile()).size);
  await snapshotDatabase(databaseFile(), path.join(staging, DATA_NAMES.database));
  progress("Collecting the attachments");
  const secret = (await stageFile(DATA_NAMES.secret, staging)) ? [DATA_NAMES.secret] : [];
  return [DATA_NAMES.database, ...secret, ...(await stageAttachments(staging, progress))];
}

/** Writes one consistent archive of `DATA_DIR`, whether or not the site is running. */
export async function writeBackup(file: string, progress: Progress = () => {}): Promise<void> {
  fs.mkdirSync(backupsFolder(), { recursive: true, mode: 0o700 });
  removeAbandonedWork();
  const folder = fs.mkdtempSync(backupPath(PARTIAL_PREFIX));
  try {
    const createdAt = now();
    const names = await stageData(folder, progress);
    const sizes = names.map((name) => fs.statSync(path.join(folder, name)).size);
    requireRoom(path.dirname(file), sum(sizes));
    progress("Writing the archive");
    await packArchive({ folder, names, createdAt }, file);
  } finally {
    await fs.promises.rm(folder, { recursive: true, force: true });
  }
}

/** Adds a backup to the rotating set, and returns its name. Older ones go only once it is whole. */
export function storeBackup(kind: BackupKind, progress?: Progress): Promise<string> {
  return withLock("backup", async () => {
    const name = newBackupName(kind);
    await writeBackup(backupPath(name), progress);
    removeSurplus(kind);
    return name;
  });
}
