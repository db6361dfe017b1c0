/** Turns an upload into the files that are kept. Runs only in the isolated process. */
import fs from "node:fs/promises";
import sharp, { type Metadata, type Sharp } from "sharp";
import { DomainError } from "../basics/errors";
import { type ImagePurpose, type ImageSize, PLAIN_FILES, widthsUpTo } from "./image";
import { inspectImage } from "./inspect.server";
import { visibleColours } from "./visible-colours";

export interface ConvertedImage extends ImageSize {
  files: Record<string, Uint8Array>;
  /** For a logo: see `visibleColours`. */
  colours: string[];
}

/** Upright sRGB with an alpha channel. Nothing else of the upload survives, so no metadata does. */
interface Pixels extends ImageSize {
  data: Buffer;
}

const LONGEST_SIDE = 1600;
const DRAWN_SIDE = 1200;
const SMALLEST_SIDE = { picture: 16, logo: 16, icon: 32, share: 200 };
const CLEAR = { r: 0, g: 0, b: 0, alpha: 0 };

sharp.cache(false);
sharp.concurrency(1);

function open({ data, width, height }: Pixels): Sharp {
  return sharp(data, { raw: { width, height, channels: 4 } });
}

async function pixelsOf(image: Sharp): Promise<Pixels> {
  const { data, info } = await image.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

function within(image: Sharp, width: number, height: number): Sharp {
  return image.resize(width, height, { fit: "inside", withoutEnlargement: true });
}

function decode(bytes: Buffer, { format }: Metadata): Promise<Pixels> {
  const image = sharp(bytes, { autoOrient: true, failOn: "error" }).toColourspace("srgb");
  // An SVG is drawn at the size asked for, however small it says that it is.
  if (format === "svg") return pixelsOf(image.resize(DRAWN_SIDE, DRAWN_SIDE, { fit: "inside" }));
  return pixelsOf(within(image, LONGEST_SIDE, LONGEST_SIDE));
}

/** Cuts off a transparent margin and narrows a white one, so that the logo itself fills its place. */
async function frameLogo(pixels: Pixels): Promise<Pixels> {
  // The corner alone cannot tell: a white logo that is cropped tight may reach into it.
  const isSolid = !pixels.data.some((value, index) => index % 4 === 3 && value === 0);
  const isOnWhite = isSolid && pixels.data.subarray(0, 4).every((value) => value > 245);
  if (isSolid && !isOnWhite) return pixelsOf(within(open(pixels), 800, 240));

  const background = isOnWhite ? "white" : CLEAR;
  const trimmed = await pixelsOf(open(pixels).trim({ background, lineArt: true }));
  const fitted = await pixelsOf(within(open(trimmed), 800, 240));
  if (!isOnWhite) return fitted;
  const margin = Math.ceil(fitted.height / 6);
  const sides = { top: margin, bottom: margin, left: margin, right: margin };
  return pixelsOf(open(fitted).extend({ ...sides, background }));
}

const FRAMES: Record<ImagePurpose, (pixels: Pixels) => Pixels | Promise<Pixels>> = {
  picture: (pixels) => pixels,
  logo: frameLogo,
  icon: (pixels) => pixelsOf(open(pixels).resize(192, 192, { fit: "contain", background: CLEAR })),
  share: (pixels) => pixelsOf(open(pixels).resize(1200, 630, { fit: "cover" })),
};

function plainFile(pixels: Pixels, purpose: ImagePurpose): Promise<Buffer> {
  if (PLAIN_FILES[purpose].endsWith(".png")) return open(pixels).png().toBuffer();
  return within(open(pixels), 1200, 1200).flatten({ background: "white" }).jpeg().toBuffer();
}

/** A touch icon cannot be transparent, so it gets white behind it, or black if it is all pale. */
async function iconFiles(pixels: Pixels): Promise<ConvertedImage["files"]> {
  const onWhite = await pixelsOf(open(pixels).flatten({ background: "white" }));
  const background = onWhite.data.some((value) => value < 200) ? "white" : "black";
  return {
    "32.png": await open(pixels).resize(32).png().toBuffer(),
    "180.png": await open(pixels).resize(180).flatten({ background }).png().toBuffer(),
  };
}

async function convert(bytes: Buffer, purpose: ImagePurpose): Promise<ConvertedImage> {
  const decoded = await decode(bytes, await inspectImage(bytes));
  if (Math.min(decoded.width, decoded.height) < SMALLEST_SIDE[purpose]) {
    throw new DomainError(
      `That image is too small or too narrow. It needs ${SMALLEST_SIDE[purpose]} pixels or more each way`,
    );
  }
  if (!decoded.data.some((value, index) => index % 4 === 3 && value > 0)) {
    throw new DomainError("That image is wholly transparent, so nothing would show");
  }

  const pixels = await FRAMES[purpose](decoded);
  const { width, height } = pixels;
  const files = purpose === "icon" ? await iconFiles(pixels) : {};
  files[PLAIN_FILES[purpose]] = await plainFile(pixels, purpose);
  const quality = purpose === "logo" ? 95 : 80;
  for (const each of widthsUpTo(width)) {
    files[`${each}.webp`] = await open(pixels).resize(each).webp({ quality }).toBuffer();
  }
  return { width, height, files, colours: purpose === "logo" ? visibleColours(pixels) : [] };
}

export async function convertImage(task: {
  path: string;
  purpose: ImagePurpose;
}): Promise<ConvertedImage> {
  const bytes = await fs.readFile(task.path);
  try {
    return await convert(bytes, task.purpose);
  } catch (error) {
    if (error instanceof DomainError) throw error;
    // The decoders' own messages are not for a user to read.
    throw new DomainError("That image is damaged or incomplete. Save it again and choose the copy");
  }
}
