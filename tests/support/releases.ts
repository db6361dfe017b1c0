import Database from "better-sqlite3";
import * as tar from "tar";
import { closeData, openData } from "~/domain/system/open-data.server";
import { databaseFile } from "~/platform/paths.server";
import { freshDatabase } from "./domain";

export const RELEASES = "tests/fixtures/releases";

/** Puts a release's sample site in a new data folder, without opening it. */
export async function unpackRelease(version: string): Promise<void> {
  const folder = await freshDatabase();
  await closeData();
  await tar.extract({ file: `${RELEASES}/${version}.tar.gz`, cwd: folder.path });
}

/** Opens a release's sample site, after `statements` have changed it in that release's terms. */
export async function upgradedFrom(version: string, statements = ""): Promise<void> {
  await unpackRelease(version);
  new Database(databaseFile()).exec(statements).close();
  await openData();
}
