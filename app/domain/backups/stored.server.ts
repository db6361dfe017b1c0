/** The rotating set in `DATA_DIR/backups`. The folder is the record, so a restore cannot falsify it. */
import fs from "node:fs";
import path from "node:path";
import { DateTime } from "luxon";
import { now } from "~/platform/clock";
import { backupsFolder } from "~/platform/paths.server";
import { BACKUPS_KEPT, type BackupKind } from "./kinds";

export interface StoredBackup {
  name: string;
  kind: BackupKind;
  createdAt: Date;
  sizeBytes: number;
}

const STAMP_FORMAT = "yyyyMMdd'T'HHmmss'Z'";
const NAME = /^hourbank-(\d{8}T\d{6}Z)-(daily|manual|upgrade)\.tar\.gz$/;

/** The present instant as part of a file's name. */
export function timeStamp(): string {
  return DateTime.fromJSDate(now(), { zone: "utc" }).toFormat(STAMP_FORMAT, { locale: "en-US" });
}

export function backupPath(name: string): string {
  return path.join(backupsFolder(), name);
}

export function newBackupName(kind: BackupKind): string {
  return `hourbank-${timeStamp()}-${kind}.tar.gz`;
}

function describe(name: string): StoredBackup[] {
  const [, stamp, kind] = NAME.exec(name) ?? [];
  const file = stamp && fs.statSync(backupPath(name), { throwIfNoEntry: false });
  if (!file) return [];
  const createdAt = DateTime.fromISO(stamp).toJSDate();
  return [{ name, kind: kind as BackupKind, createdAt, sizeBytes: file.size }];
}

/** Newest first. */
export function storedBackups(): StoredBackup[] {
  if (!fs.existsSync(backupsFolder())) return [];
  return fs.readdirSync(backupsFolder()).sort().reverse().flatMap(describe);
}

export function lastBackup(): StoredBackup | null {
  return storedBackups()[0] ?? null;
}

export function removeSurplus(kind: BackupKind): void {
  const ofKind = storedBackups().filter((backup) => backup.kind === kind);
  for (const { name } of ofKind.slice(BACKUPS_KEPT[kind])) {
    fs.rmSync(backupPath(name), { force: true });
  }
}
