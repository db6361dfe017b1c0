import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import { writeBackup } from "~/domain/backups/create.server";
import { restoreBackup } from "~/domain/backups/restore.server";
import { closeData, openData } from "~/domain/system/open-data.server";

/** Backs up now, and returns what restores that. */
export async function backUp(): Promise<() => Promise<void>> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "hourbank-restore-"));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const file = path.join(folder, "backup.tar.gz");
  await writeBackup(file);
  return async () => {
    await closeData();
    await restoreBackup(file);
    await openData();
  };
}
