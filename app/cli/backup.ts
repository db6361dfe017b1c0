import fs from "node:fs";
import path from "node:path";
import { storeBackup, writeBackup } from "~/domain/backups/create.server";
import { backupFormatOf } from "~/domain/backups/format.server";
import { backupPath } from "~/domain/backups/stored.server";
import { DomainError } from "~/domain/basics/errors";
import { requireDatabase } from "~/platform/data-folder.server";
import { showProgress } from "./output";

/** An earlier archive is replaced, as a nightly script expects. Nothing else is. */
function requireWritable(file: string): void {
  const folder = path.dirname(file);
  if (!fs.existsSync(folder)) throw new DomainError(`There is no folder at ${folder}.`);
  if (fs.existsSync(file) && !["archive", "empty"].includes(backupFormatOf(file))) {
    throw new DomainError(`${file} exists and is not a backup. Choose another name.`);
  }
}

export async function backup(target: string | undefined): Promise<void> {
  requireDatabase();
  if (!target) return console.log(backupPath(await storeBackup("manual", showProgress)));

  const file = path.resolve(target);
  requireWritable(file);
  await writeBackup(file, showProgress);
  console.log(file);
}
