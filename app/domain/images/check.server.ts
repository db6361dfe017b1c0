import { db } from "~/platform/db/client.server";
import { imageSize, widthsUpTo } from "./image";
import { checksumOf } from "./store.server";

/** Reads one image at a time, so that memory does not grow with their number. */
export async function imageProblems(): Promise<string[]> {
  const problems: string[] = [];
  for (const { id } of await db.image.findMany({ select: { id: true } })) {
    const image = await db.image.findUnique({ where: { id }, select: { files: true } });
    if (!image) continue;
    const names = image.files.map(({ name }) => name);
    const isWhole =
      widthsUpTo(imageSize(id).width).every((width) => names.includes(`${width}.webp`)) &&
      names.some((name) => name.startsWith("plain.")) &&
      image.files.every(({ content, checksum }) => checksumOf(content) === checksum);
    if (!isWhole) problems.push(`Image ${id} is damaged. Upload its original again.`);
  }
  return problems;
}
