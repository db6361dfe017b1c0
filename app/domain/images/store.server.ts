import { createHash } from "node:crypto";
import { now, SECOND_MS } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { runIsolated } from "~/platform/isolation.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { DomainError } from "../basics/errors";
import type { Upload } from "../submissions/uploads";
import type { ConvertedImage, convertImage } from "./convert.server";
import { imageIdOf, type ImagePurpose } from "./image";
import { MAX_IMAGES } from "./limits";

interface NewImage {
  upload: Pick<Upload, "path" | "digest">;
  purpose: ImagePurpose;
  /** The form field beside which a refusal belongs. */
  field: string;
}

export interface StoredImage extends Pick<ConvertedImage, "colours"> {
  id: string;
}

const LIMITS = { timeoutMs: 30 * SECOND_MS, heapMb: 64 };
const TOO_COSTLY =
  "That image is too large or intricate to convert. Save it as a JPEG or PNG of about 2000 pixels and choose that";
const TOO_MANY = `The site holds its limit of ${MAX_IMAGES} images. Those that nothing uses are removed after a day`;

export function checksumOf(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex");
}

async function converted({ upload, purpose, field }: NewImage): Promise<ConvertedImage> {
  const task = { path: upload.path, purpose };
  const outcome = await runIsolated<typeof convertImage>("domain/images/convert", task, LIMITS);
  if ("value" in outcome) return outcome.value;
  throw new DomainError("refusal" in outcome ? outcome.refusal : TOO_COSTLY, { field });
}

/**
 * Checks, converts and keeps an upload. The same file gets the same id, and its files are written
 * anew, which mends a damaged one. Unless `holdImages` names it within a day, it is removed again.
 */
export async function storeImage(actor: Principal, image: NewImage): Promise<StoredImage> {
  authorize(actor, "site.manage");
  const { files, colours, ...size } = await converted(image);
  const id = imageIdOf(checksumOf(image.purpose + image.upload.digest), size);
  await transact(async (tx) => {
    if ((await tx.image.count({ where: { id: { not: id } } })) >= MAX_IMAGES) {
      throw new DomainError(TOO_MANY, { code: "too_large", field: image.field });
    }
    const touched = { touchedAt: now() };
    await tx.image.upsert({ where: { id }, create: { id, ...touched }, update: touched });
    await tx.imageFile.deleteMany({ where: { imageId: id } });
    for (const [name, bytes] of Object.entries(files)) {
      const content = new Uint8Array(bytes);
      const data = { imageId: id, name, content, checksum: checksumOf(content) };
      await tx.imageFile.create({ data, select: { name: true } });
    }
  });
  return { id, colours };
}

export async function readImageFile(imageId: string, name: string): Promise<Buffer | null> {
  const where = { imageId_name: { imageId, name } };
  const file = await db.imageFile.findUnique({ where, select: { content: true } });
  return file && Buffer.from(file.content);
}
