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

/** The files of `public`, which an installed package has only as part of its build. */
export function publicFolder(): string {
  const source = path.join(packageRoot(), "public");
  return fs.existsSync(source) ? source : path.join(packageRoot(), "build", "client");
}

export function packageVersion(): string {
  const manifest = fs.readFileSync(path.join(packageRoot(), "package.json"), "utf8");
  return (JSON.parse(manifest) as { version: string }).version;
}

/** What `DATA_DIR` holds. A backup archive uses the same names. */
export const DATA_NAMES = {
  database: "hourbank.db",
  secret: "session-secret",
  attachments: "attachments",
};

export function databaseFile(): string {
  return path.join(env().DATA_DIR, DATA_NAMES.database);
}

export function secretFile(): string {
  return path.join(env().DATA_DIR, DATA_NAMES.secret);
}

export function attachmentsFolder(): string {
  return path.join(env().DATA_DIR, DATA_NAMES.attachments);
}

export function backupsFolder(): string {
  return path.join(env().DATA_DIR, "backups");
}

/** Files while they arrive. Beside the attachments, so that keeping one is a rename. */
export function uploadsFolder(): string {
  return path.join(env().DATA_DIR, "uploads");
}
