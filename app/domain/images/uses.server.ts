import { DAY_MS, fromNow, now } from "~/platform/clock";
import { db, type Tx } from "~/platform/db/client.server";
import { DomainError } from "../basics/errors";

const GONE = "An image that you chose is no longer on the site. Please upload it again.";

/** Says which images a holder now shows, in place of those that it showed. None lets them all go. */
export async function holdImages(tx: Tx, holder: string, imageIds: string[]): Promise<void> {
  const ids = [...new Set(imageIds)];
  if ((await tx.image.count({ where: { id: { in: ids } } })) < ids.length) {
    throw new DomainError(GONE);
  }
  await tx.image.updateMany({ where: { uses: { some: { holder } } }, data: { touchedAt: now() } });
  await tx.imageUse.deleteMany({ where: { holder } });
  await tx.imageUse.createMany({ data: ids.map((imageId) => ({ holder, imageId })) });
}

/** The day's grace is for a form that was refused after its upload, and for pages still open. */
export async function removeUnusedImages(): Promise<void> {
  await db.image.deleteMany({ where: { uses: { none: {} }, touchedAt: { lt: fromNow(-DAY_MS) } } });
}

/** Adds one image to a holder that never lets any go. */
export async function holdImageForGood(tx: Tx, holder: string, imageId: string): Promise<void> {
  const use = { holder, imageId };
  await tx.imageUse.upsert({ where: { holder_imageId: use }, create: use, update: {} });
}
