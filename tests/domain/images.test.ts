import path from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { asStaff, SYSTEM } from "~/domain/access/principal";
import { writeBackup } from "~/domain/backups/create.server";
import { restoreBackup } from "~/domain/backups/restore.server";
import { convertImage } from "~/domain/images/convert.server";
import { type ImagePurpose, imageSources } from "~/domain/images/image";
import { readImageFile, storeImage } from "~/domain/images/store.server";
import { holdImages, removeUnusedImages } from "~/domain/images/uses.server";
import { checkData } from "~/domain/system/check-data.server";
import { closeData, openData } from "~/domain/system/open-data.server";
import { DAY_MS, fromNow, setClock } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { makeAdmin } from "../../sandbox/samples/factories";
import { logoSvg, plainImage } from "../../sandbox/samples/images";
import { upload } from "../../sandbox/samples/upload";
import { freshDatabase } from "../support/domain";

function convert(content: string | Buffer, purpose: ImagePurpose = "picture") {
  return convertImage({ path: upload("any.png", content).path, purpose });
}

function store(content: string | Buffer, actor = SYSTEM) {
  return storeImage(actor, { upload: upload("any.png", content), purpose: "picture", field: "f" });
}

test("a photo is turned upright, shrunk and stripped of its metadata", async () => {
  await freshDatabase();
  const exif = { IFD0: { Artist: "Private Name" } };
  const photo = await plainImage(2000, 500)
    .withMetadata({ orientation: 6, exif })
    .jpeg()
    .toBuffer();
  expect(photo.includes("Private Name")).toBe(true);

  const { width, height, files } = await convert(photo);
  expect([width, height]).toEqual([400, 1600]);
  expect(Object.keys(files).sort()).toEqual(["200.webp", "400.webp", "plain.jpg"]);
  for (const file of Object.values(files)) {
    const { exif, icc, orientation } = await sharp(file).metadata();
    expect([exif, icc, orientation]).toEqual([undefined, undefined, undefined]);
  }
});

test("an SVG becomes pixels, and a logo loses its margin", async () => {
  await freshDatabase();
  const logo = await convert(logoSvg("#112233", "<script>alert(1)</script>"), "logo");
  expect([logo.width, logo.height]).toEqual([800, 160]);
  for (const file of Object.values(logo.files)) {
    expect((await sharp(file).metadata()).format).toMatch(/^(png|webp)$/);
  }
  expect(logo.colours).toContain("#112233");

  const onWhite = await sharp(Buffer.from(logoSvg("black")))
    .flatten({ background: "white" })
    .png()
    .toBuffer();
  expect(await convert(onWhite, "logo")).toMatchObject({ width: 320, height: 80, colours: [] });
});

test("a white logo that reaches into its corner gets no white frame", async () => {
  await freshDatabase();
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><path d="M0 0h30v70h70v30H0z" fill="white"/></svg>`;
  const logo = await convert(svg, "logo");
  expect([logo.width, logo.height]).toEqual([240, 240]);
  const { data } = await sharp(logo.files["plain.png"]).raw().toBuffer({ resolveWithObject: true });
  const topRightAlpha = data[240 * 4 - 1];
  expect(topRightAlpha).toBe(0);
});

test("each kind of unusable file is told what is wrong with it", async () => {
  await freshDatabase();
  const png = await plainImage(300, 300).png().toBuffer();
  const jpeg = await plainImage(600, 600).jpeg().toBuffer();
  const frames = [png, await plainImage(300, 300, "red").png().toBuffer()];
  const animated = () => sharp(frames, { join: { animated: true } });
  // The header alone says how large a JPEG is.
  const huge = Buffer.from(jpeg);
  huge.writeUInt32BE(9000 * 0x10001, huge.indexOf(Buffer.from([0xff, 0xc0])) + 5);

  const cases: [string | Buffer, RegExp][] = [
    ["", /is empty/],
    ["%PDF-1.7", /not an image/],
    ["<html><svg></svg></html>", /not an image/],
    ["\0\0\0\x18ftypheic\0\0\0\0mif1heic", /HEIC/],
    [png.subarray(0, png.length / 2), /damaged/],
    [jpeg.subarray(0, jpeg.length / 2), /damaged/],
    ["<svg><g></svg>", /damaged/],
    [await animated().gif({ effort: 1 }).toBuffer(), /animated/],
    [await animated().webp().toBuffer(), /animated/],
    [huge, /9000 × 9000 pixels.*50 megapixels/],
    [await plainImage(8, 8).png().toBuffer(), /too small/],
    [await plainImage(40, 40, "#0000").png().toBuffer(), /transparent/],
    [logoSvg("red", "<text>Name</text>"), /outlines/],
    [logoSvg("red", '<image href="photo.png"/>'), /never fetched/],
  ];
  for (const [content, message] of cases) await expect(convert(content)).rejects.toThrow(message);
});

test("a drawing that would take too much memory is given up, and only an owner may upload", async () => {
  await freshDatabase();
  const layers = '<g opacity="0.99"><rect width="400" height="100"/>'.repeat(200);
  await expect(store(logoSvg("red", layers + "</g>".repeat(200)))).rejects.toMatchObject({
    message: expect.stringContaining("too large or intricate"),
    field: "f",
  });
  const bookkeeper = asStaff(await makeAdmin({ staffRole: "bookkeeper" }));
  await expect(store(logoSvg("red"), bookkeeper)).rejects.toMatchObject({ code: "forbidden" });
  expect(await db.image.count()).toBe(0);
});

test("an image comes back from a backup, is checked, and goes a day after its last use", async () => {
  const folder = await freshDatabase();
  const { id } = await store(await plainImage(500, 250).png().toBuffer());
  expect(imageSources(id).srcSet).toMatch(/200.webp 200w, .*400.webp 400w, .*500.webp 500w$/);
  const hold = (holder: string, ids: string[]) => transact((tx) => holdImages(tx, holder, ids));
  await hold("draft", [id, id]);
  await hold("version", [id]);
  const content = await readImageFile(id, "400.webp");
  const archive = path.join(folder.path, "site.tar.gz");
  await writeBackup(archive);

  await db.imageFile.updateMany({ data: { content: new Uint8Array(3) } });
  expect(await checkData()).toEqual([`Image ${id} is damaged. Upload its original again.`]);
  await closeData();
  await restoreBackup(archive);
  await openData();
  expect(await checkData()).toEqual([]);
  expect(await readImageFile(id, "400.webp")).toEqual(content);

  async function filesAfter(days: number): Promise<number> {
    setClock(fromNow(days * DAY_MS));
    await removeUnusedImages();
    return db.imageFile.count();
  }
  await hold("draft", []);
  expect(await filesAfter(9)).toBe(4);
  await hold("version", []);
  expect(await filesAfter(0.9)).toBe(4);
  expect(await filesAfter(0.2)).toBe(0);
  await expect(hold("draft", [id])).rejects.toThrow("no longer on the site");
});
