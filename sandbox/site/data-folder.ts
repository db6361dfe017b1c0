import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { openData } from "~/domain/system/open-data.server";
import { setClock } from "~/platform/clock";
import { closeDatabase } from "~/platform/db/client.server";
import { loadEnv } from "~/platform/env.server";

export interface DataFolder {
  path: string;
  remove(): Promise<void>;
}

/** Points this process's domain code at a new SQLite file, with `env` as its environment. */
export async function openDataFolder(env: Record<string, string> = {}): Promise<DataFolder> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "hourbank-"));
  loadEnv({ ...env, DATA_DIR: folder });
  await openData();
  return {
    path: folder,
    async remove() {
      setClock(null);
      await closeDatabase();
      fs.rmSync(folder, { recursive: true, force: true });
    },
  };
}
