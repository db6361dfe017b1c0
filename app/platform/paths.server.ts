import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { env } from "./env.server";

/** Found by walking up, since this code runs from the source tree and from two bundles. */
export function packageRoot(): string {
  let folder = path.dirname(fileURLToPath(import.meta.url));
  while (!fs.existsSync(path.join(folder, "prisma", "migrations"))) {
    if (folder === path.dirname(folder)) throw new Error("prisma/migrations is missing.");
    folder = path.dirname(folder);
  }
  return folder;
}

export function databaseFile(): string {
  return path.join(env().DATA_DIR, "hourbank.db");
}

export function secretFile(): string {
  return path.join(env().DATA_DIR, "session-secret");
}

export function attachmentsFolder(): string {
  return path.join(env().DATA_DIR, "attachments");
}

export function backupsFolder(): string {
  return path.join(env().DATA_DIR, "backups");
}
