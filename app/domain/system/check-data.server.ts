import fs from "node:fs";
import path from "node:path";
import { requireDatabase } from "~/platform/data-folder.server";
import { db } from "~/platform/db/client.server";
import { readDatabase, structuralProblems } from "~/platform/db/files.server";
import { attachmentsFolder, databaseFile } from "~/platform/paths.server";
import type { Progress } from "../backups/kinds";
import { imageProblems } from "../images/check.server";
import { checkIntegrity } from "./integrity.server";
import { openData } from "./open-data.server";

function fileProblems(noun: string, id: string, sizeBytes: number | null): string[] {
  const file = fs.statSync(path.join(attachmentsFolder(), id), { throwIfNoEntry: false });
  if (!file) return [`The file of ${noun} ${id} is missing.`];
  return file.size === sizeBytes ? [] : [`The file of ${noun} ${id} has the wrong size.`];
}

async function attachmentProblems(): Promise<string[]> {
  const attachments = await db.attachment.findMany({ select: { id: true, sizeBytes: true } });
  const mails = await db.incomingMail.findMany({
    where: { originalBytes: { not: null } },
    select: { id: true, originalBytes: true },
  });
  return [
    ...attachments.flatMap(({ id, sizeBytes }) => fileProblems("attachment", id, sizeBytes)),
    ...mails.flatMap(({ id, originalBytes }) => fileProblems("incoming mail", id, originalBytes)),
  ];
}

/** Everything that is wrong with `DATA_DIR`, a line each. */
export async function checkData(progress: Progress = () => {}): Promise<string[]> {
  requireDatabase();
  progress("Checking the database file");
  const damage = readDatabase(databaseFile(), structuralProblems);
  if (damage.length > 0) return damage;

  await openData();
  progress("Checking the ledger");
  const inBooks = await checkIntegrity();
  progress("Checking the attachments and images");
  return [...inBooks, ...(await attachmentProblems()), ...(await imageProblems())];
}
