import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs/promises";
import path from "node:path";
import { writeAboveReserve } from "~/platform/disk.server";
import { log } from "~/platform/log.server";
import { uploadsFolder } from "~/platform/paths.server";
import { DomainError } from "../basics/errors";
import type { Upload } from "./uploads";

interface ArrivingFile extends Pick<Upload, "name" | "contentType"> {
  /** The form field that it came in. */
  field: string;
  content: AsyncIterable<Buffer>;
}

const NO_ROOM = "The server's disk is too full to take files. Please try again later.";

/** Writes a file to the uploads folder as it arrives. A failure leaves nothing there. */
export async function receiveUpload(arriving: ArrivingFile): Promise<Upload> {
  const { name, contentType, field, content } = arriving;
  const temporary = path.join(uploadsFolder(), randomUUID());
  const hash = createHash("sha256");
  let sizeBytes = 0;

  await fs.mkdir(uploadsFolder(), { recursive: true });
  const file = await fs.open(temporary, "ax", 0o600);
  try {
    for await (const chunk of content) {
      if (!(await writeAboveReserve(chunk.length, () => file.appendFile(chunk)))) {
        log.warn("refused an upload to keep the disk's reserve free");
        throw new DomainError(NO_ROOM, { code: "too_large", field });
      }
      hash.update(chunk);
      sizeBytes += chunk.length;
    }
  } catch (error) {
    await fs.rm(temporary);
    throw error;
  } finally {
    await file.close();
  }
  return { name, contentType, field, sizeBytes, path: temporary, digest: hash.digest("hex") };
}

/** The whole file in memory, for a reader that cannot stream. */
export function readUpload(upload: Pick<Upload, "path">): Promise<Buffer> {
  return fs.readFile(upload.path);
}

/** Passes over those that have been moved somewhere to be kept. */
export async function discardUploads(uploads: Upload[]): Promise<void> {
  for (const upload of uploads) await fs.rm(upload.path, { force: true });
}

/** Removes what a crash left. Only for a server that holds the data folder and takes no requests yet. */
export function emptyUploadsFolder(): Promise<void> {
  return fs.rm(uploadsFolder(), { recursive: true, force: true });
}
