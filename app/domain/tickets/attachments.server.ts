import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { fromNow, MINUTE_MS } from "~/platform/clock";
import { type Attachment, db } from "~/platform/db/client.server";
import { attachmentsFolder } from "~/platform/paths.server";
import type { Principal } from "../access/principal";
import { scopeOf } from "../access/scope";
import { batchesOf } from "../basics/batches";
import { DomainError, found } from "../basics/errors";
import { safeFileName, type Upload } from "../submissions/uploads";
import { safeFileType, SIGNATURE_BYTES } from "./file-type";

export type StoredFile = Omit<Attachment, "ticketId" | "messageId">;

/** A file is written just before its row, so a new one without a row may yet get one. */
const ORPHAN_GRACE_MS = 10 * MINUTE_MS;
const SWEEP_BATCH_SIZE = 500;

/** The file of an attachment, or of an incoming mail. */
export function fileOf(id: string): string {
  return path.join(attachmentsFolder(), id);
}

async function withoutRow(ids: string[]): Promise<string[]> {
  if (ids.length === 0) return [];
  const where = { id: { in: ids } };
  const attachments = await db.attachment.findMany({ where, select: { id: true } });
  const mails = await db.incomingMail.findMany({
    where: { ...where, originalBytes: { not: null } },
    select: { id: true },
  });
  const known = new Set([...attachments, ...mails].map(({ id }) => id));
  return ids.filter((id) => !known.has(id));
}

export async function removeFiles(attachmentIds: string[]): Promise<void> {
  for (const id of attachmentIds) await fs.rm(fileOf(id), { force: true });
}

export async function removeFilesWithoutRow(ids: string[]): Promise<void> {
  await removeFiles(await withoutRow(ids));
}

/** Makes sure that the file outlasts a power cut, and reads its type. */
async function settle(file: string): Promise<string> {
  const handle = await fs.open(file, "r+");
  try {
    await handle.sync();
    const { buffer } = await handle.read({ buffer: Buffer.alloc(SIGNATURE_BYTES) });
    return safeFileType(buffer);
  } finally {
    await handle.close();
  }
}

/**
 * Moves uploads among the attachments, then lets `record` write their rows, so that no transaction
 * waits for a file. If it fails, or was a repeat that recorded nothing, the files go again.
 */
export async function withStoredFiles<Result>(
  uploads: Pick<Upload, "name" | "sizeBytes" | "path">[],
  record: (files: StoredFile[]) => Promise<Result>,
): Promise<Result> {
  const files: StoredFile[] = [];
  try {
    for (const { name, sizeBytes, path: temporary } of uploads) {
      const fileName = safeFileName(name);
      if (sizeBytes === 0) throw new DomainError(`${fileName} is empty`, { field: "files" });
      const id = randomUUID();
      files.push({ id, fileName, contentType: await settle(temporary), sizeBytes });
      await fs.mkdir(attachmentsFolder(), { recursive: true });
      await fs.rename(temporary, fileOf(id));
    }
    return await record(files);
  } finally {
    await removeFilesWithoutRow(files.map(({ id }) => id));
  }
}

/** Opens the file only once it is read, so that a download that never starts holds nothing. */
async function* contentOf(file: string): AsyncGenerator<Buffer> {
  yield* createReadStream(file);
}

export interface OpenedFile extends Omit<StoredFile, "id"> {
  content: AsyncIterable<Buffer>;
}

export async function openStoredFile(file: Omit<StoredFile, "sizeBytes">): Promise<OpenedFile> {
  const { id, fileName, contentType } = file;
  const { size } = found(await fs.stat(fileOf(id)).catch(nullIfMissing), "attachment's file");
  return { fileName, contentType, sizeBytes: size, content: contentOf(fileOf(id)) };
}

export async function openAttachment(actor: Principal, attachmentId: string): Promise<OpenedFile> {
  const row = await db.attachment.findUnique({
    where: { id: attachmentId, ticket: scopeOf(actor, "tickets.use") },
  });
  return openStoredFile(found(row, "attachment"));
}

function nullIfMissing(error: NodeJS.ErrnoException): null {
  if (error.code === "ENOENT") return null;
  throw error;
}

/** Removes the files whose row has gone, as when a user is deleted along with their tickets. */
export async function removeOrphanFiles(): Promise<void> {
  const ids = (await fs.readdir(attachmentsFolder()).catch(nullIfMissing)) ?? [];
  // Files older than this database belong to another, which may be about to be restored.
  const firstEvent = await db.auditEvent.findFirst({ orderBy: { id: "asc" } });
  if (!firstEvent) return;

  for (const batch of batchesOf(ids, SWEEP_BATCH_SIZE)) {
    for (const id of await withoutRow(batch)) {
      const file = await fs.stat(fileOf(id)).catch(nullIfMissing);
      if (!file?.isFile() || file.mtime < firstEvent.createdAt) continue;
      if (file.mtime < fromNow(-ORPHAN_GRACE_MS)) await removeFiles([id]);
    }
  }
}
