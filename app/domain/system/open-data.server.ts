import fs from "node:fs";
import { openDatabase } from "~/platform/db/client.server";
import { migrate } from "~/platform/db/migrate.server";
import { env } from "~/platform/env.server";
import { databaseFile } from "~/platform/paths.server";
import { loadSettings } from "../settings/store.server";

/** Makes `DATA_DIR` ready for use: what the server and every command do first. */
export async function openData(): Promise<void> {
  fs.mkdirSync(env().DATA_DIR, { recursive: true, mode: 0o700 });
  migrate(databaseFile());
  await openDatabase(databaseFile());
  await loadSettings();
}
