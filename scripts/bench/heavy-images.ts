/** The costliest images that the site takes, and one that it must give up on. */
import assert from "node:assert/strict";
import { imageForm, logoSvg, noisyImage, plainImage } from "../../sandbox/samples/images";
import type { Agency } from "./agency";
import type { Outcome } from "./heavy-loads";
import { formatMs } from "./report";

async function send({ admin }: Agency, image: string | Buffer): Promise<[number, string]> {
  const form = imageForm({ intent: "share", alt: "Sample" }, image);
  const response = await admin.post("/admin/brand", form);
  return [response.status, await response.text()];
}

/** One at each limit of `MAX_MEGAPIXELS`, for each way of decoding. */
export async function largestImages(agency: Agency): Promise<Outcome> {
  const makers = [
    (await noisyImage(8160, 6120)).withMetadata({ orientation: 6 }).jpeg({ quality: 75 }),
    (await noisyImage(4160, 3120)).jpeg({ progressive: true }),
    (await noisyImage(3000, 2000)).jpeg({ progressive: true, chromaSubsampling: "4:4:4" }),
    plainImage(10_000, 1300, "#28a8").png(),
    plainImage(2440, 2440, "#28a8").png({ progressive: true }),
    plainImage(3600, 3600, "#28a8").webp({ lossless: true, effort: 0 }),
  ];
  const images: Buffer[] = [];
  for (const maker of makers) images.push(await maker.toBuffer());

  const started = performance.now();
  const answers = await Promise.all(images.map((image) => send(agency, image)));
  for (const [status] of answers) assert.equal(status, 303);
  return { figures: `all stored in ${formatMs(performance.now() - started)}` };
}

/** Each translucent group is a layer of its own, as large as the drawing. */
export async function intricateSvg(agency: Agency): Promise<Outcome> {
  const layers = '<g opacity="0.99"><rect width="400" height="100"/>'.repeat(200);
  const [, text] = await send(agency, logoSvg("black", layers + "</g>".repeat(200)));
  assert.match(text, /too large or intricate/);
  return { figures: "refused" };
}
